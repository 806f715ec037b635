package keys

import (
	"encoding/asn1"
	"strconv"
	"strings"

	"golang.org/x/crypto/cryptobyte"
	tag "golang.org/x/crypto/cryptobyte/asn1"
)

// An element writes some DER. Nested calls then read like the ASN.1 they write.
type element = cryptobyte.BuilderContinuation

func encode(e element) ([]byte, error) {
	var b cryptobyte.Builder
	e(&b)
	return b.Bytes()
}

func tagged(t tag.Tag, content ...element) element {
	return func(b *cryptobyte.Builder) {
		b.AddASN1(t, func(b *cryptobyte.Builder) {
			for _, e := range content {
				e(b)
			}
		})
	}
}

func sequence(content ...element) element { return tagged(tag.SEQUENCE, content...) }

func null(b *cryptobyte.Builder) { b.AddASN1NULL() }

func integer(n int) element {
	return func(b *cryptobyte.Builder) { b.AddASN1Int64(int64(n)) }
}

func octets(content []byte) element {
	return func(b *cryptobyte.Builder) { b.AddASN1OctetString(content) }
}

func bitString(content []byte) element {
	return func(b *cryptobyte.Builder) { b.AddASN1BitString(content) }
}

func oid(dotted string) element {
	return func(b *cryptobyte.Builder) {
		var arcs asn1.ObjectIdentifier
		for arc := range strings.SplitSeq(dotted, ".") {
			n, err := strconv.Atoi(arc)
			if err != nil {
				b.SetError(err)
				return
			}
			arcs = append(arcs, n)
		}
		b.AddASN1ObjectIdentifier(arcs)
	}
}
