module github.com/ecc/ecc/internal/asm/gen

go 1.26.0
