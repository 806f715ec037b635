// Package vectors holds the known-answer tests, and exports nothing.
//
// They read NIST's, the RFCs' and partners' vectors from the conformance and
// interop folders of the directory that the environment variable ECC_VECTORS
// names. They skip if it is unset, and fail if it is set and a file is missing.
package vectors
