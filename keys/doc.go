// Package keys reads elliptic-curve keys as partners send them, and writes them
// as OpenSSL reads them, on every named curve and X25519.
//
// [ParsePrivate] and [ParsePublic] read PKCS #8 (plain or encrypted), SEC 1,
// SubjectPublicKeyInfo, the key in a certificate or a PKCS #10 request, SKF
// public-key blobs, and bare scalars and points. Each may be binary, PEM, base64
// or hex, with the quotes, escapes and white space that pasting adds. They return
// the right key, or an error that names the mistake; they never guess a curve.
//
// Reading and writing key files is not constant time.
//
// # Limits
//
// Input beyond these is refused with [ErrLimit], before the work is done:
//   - [MaxInput] bytes of input;
//   - 10,000,000 iterations of PBKDF2, and 1024 bytes of salt;
//   - for scrypt, 256 MiB of memory (128·N·r), N·r·p of 2^23, and r·p of 1024.
package keys
