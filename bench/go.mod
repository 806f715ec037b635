module github.com/ecc/ecc/bench

go 1.26.0

require (
	github.com/cloudflare/circl v1.6.5
	github.com/emmansun/gmsm v0.44.0
	github.com/ecc/ecc v0.0.0
)

require (
	filippo.io/bigmod v0.1.0 // indirect
	golang.org/x/crypto v0.62.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/ecc/ecc => ../
