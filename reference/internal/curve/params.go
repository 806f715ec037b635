package curve

import (
	"math/big"

	"github.com/ecc/ecc/reference/internal/gf2"
)

// ByName returns the curve with exactly this name, or nil. The parameters are
// those of FIPS 186-4, SEC 2, RFC 5639, GB/T 32918.5 and RFC 7748.
func ByName(name string) *Curve {
	switch name {
	case "B-163":
		return &Curve{
			Name: name, Form: Binary, Bits: 163, Cofactor: 2,
			Field: gf2.Field{M: 163, Tail: []int{7, 6, 3, 0}},
			A:     number("1"),
			B:     number("20a601907b8c953ca1481eb10512f78744a3205fd"),
			N:     number("40000000000000000000292fe77e70c12a4234c33"),
			G: Point{
				X: number("3f0eba16286a2d57ea0991168d4994637e8343e36"),
				Y: number("d51fbc6c71a0094fa2cdd545b11c5c0c797324f1"),
			},
		}
	case "B-233":
		return &Curve{
			Name: name, Form: Binary, Bits: 233, Cofactor: 2,
			Field: gf2.Field{M: 233, Tail: []int{74, 0}},
			A:     number("1"),
			B:     number("66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad"),
			N:     number("1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7"),
			G: Point{
				X: number("fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b"),
				Y: number("1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052"),
			},
		}
	case "B-409":
		return &Curve{
			Name: name, Form: Binary, Bits: 409, Cofactor: 2,
			Field: gf2.Field{M: 409, Tail: []int{87, 0}},
			A:     number("1"),
			B:     number("21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272822f6cd57a55aa4f50ae317b13545f"),
			N:     number("10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5fa47c3c9e052f838164cd37d9a21173"),
			G: Point{
				X: number("15d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868a1180515603aeab60794e54bb7996a7"),
				Y: number("61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38514f1fdf4b4f40d2181b3681c364ba0273c706"),
			},
		}
	case "B-571":
		return &Curve{
			Name: name, Form: Binary, Bits: 571, Cofactor: 2,
			Field: gf2.Field{M: 571, Tail: []int{10, 5, 2, 0}},
			A:     number("1"),
			B:     number("2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8efa59332be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a"),
			N:     number("3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe661ce18ff55987308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47"),
			G: Point{
				X: number("303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f4c0d293cdd711a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19"),
				Y: number("37bf27342da639b6dccfffeb73d69d78c6c27a6009cbbca1980f8533921e8a684423e43bab08a576291af8f461bb2a8b3531d2f0485c19b16e2f1516e23dd3c1a4827af1b8ac15b"),
			},
		}
	case "K-283":
		return &Curve{
			Name: name, Form: Binary, Bits: 283, Cofactor: 4,
			Field: gf2.Field{M: 283, Tail: []int{12, 7, 5, 0}},
			A:     number("0"),
			B:     number("1"),
			N:     number("1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61"),
			G: Point{
				X: number("503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836"),
				Y: number("1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259"),
			},
		}
	case "P-256":
		return &Curve{
			Name: name, Form: Prime, Bits: 256, Cofactor: 1,
			P: number("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"),
			A: number("ffffffff00000001000000000000000000000000fffffffffffffffffffffffc"),
			B: number("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b"),
			N: number("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551"),
			G: Point{
				X: number("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"),
				Y: number("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"),
			},
		}
	case "secp256k1":
		return &Curve{
			Name: name, Form: Prime, Bits: 256, Cofactor: 1,
			P: number("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"),
			A: number("0"),
			B: number("7"),
			N: number("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"),
			G: Point{
				X: number("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
				Y: number("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"),
			},
		}
	case "brainpoolP256r1":
		return &Curve{
			Name: name, Form: Prime, Bits: 256, Cofactor: 1,
			P: number("a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377"),
			A: number("7d5a0975fc2c3057eef67530417affe7fb8055c126dc5c6ce94a4b44f330b5d9"),
			B: number("26dc5c6ce94a4b44f330b5d9bbd77cbf958416295cf7e1ce6bccdc18ff8c07b6"),
			N: number("a9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7"),
			G: Point{
				X: number("8bd2aeb9cb7e57cb2c4b482ffc81b7afb9de27e1e3bd23c23a4453bd9ace3262"),
				Y: number("547ef835c3dac4fd97f8461a14611dc9c27745132ded8e545c1d54c72f046997"),
			},
		}
	case "SM2":
		return &Curve{
			Name: name, Form: Prime, Bits: 256, Cofactor: 1,
			P: number("fffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffff"),
			A: number("fffffffeffffffffffffffffffffffffffffffff00000000fffffffffffffffc"),
			B: number("28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93"),
			N: number("fffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123"),
			G: Point{
				X: number("32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7"),
				Y: number("bc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0"),
			},
		}
	case "X25519":
		return &Curve{
			Name: name, Form: Montgomery, Bits: 255, Cofactor: 8,
			P: number("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"),
			G: Point{X: big.NewInt(9)},
		}
	}
	return nil
}

func number(hex string) *big.Int {
	n, _ := new(big.Int).SetString(hex, 16)
	return n
}
