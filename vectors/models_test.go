package vectors

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/comb"
	"github.com/ecc/ecc/reference/coprocessor"
	"github.com/ecc/ecc/reference/digitserial"
	"github.com/ecc/ecc/reference/karatsuba"
	"github.com/ecc/ecc/reference/koblitz"
	"github.com/ecc/ecc/reference/sm2"
	"github.com/ecc/ecc/reference/x25519limbs"
	"github.com/ecc/ecc/reference/x25519serial"
)

// A product is a known answer for a model: scalar·point is want, which is x, or x and y.
type product struct{ scalar, point, want []byte }

// checkModel runs the count products, or with -short the first.
func checkModel(t *testing.T, m reference.Model, curve string, products []product, count int) {
	require.Len(t, products, count)
	if testing.Short() {
		products = products[:1]
	}
	t.Run(fmt.Sprint(m.Info().Name, "/", curve), func(t *testing.T) {
		t.Parallel()
		for i, p := range products {
			r, err := m.ScalarMult(p.scalar, p.point, &reference.Options{Curve: curve})
			require.NoError(t, err)
			require.NotEmpty(t, r.X)
			equalBytes(t, p.want[:len(r.X)], r.X, "case %d", i)
			if y := p.want[len(r.X):]; len(y) > 0 && m.Info().Name != "digit-serial" {
				equalBytes(t, y, r.Y, "case %d", i)
			}
		}
	})
}

func TestModelsOnCAVP(t *testing.T) {
	pairs := readRecords(t, "conformance/cavp/KeyPair.rsp", "d", 150)
	secrets := readRecords(t, "conformance/cavp/KAS_ECC_CDH_PrimitiveTest.txt", "ZIUT", 375)
	ran := 0
	for _, m := range []reference.Model{coprocessor.New(), karatsuba.New(), comb.New(), digitserial.New(), koblitz.New()} {
		for _, name := range m.Info().Curves {
			c, err := curves.ByName(name)
			require.NoError(t, err)
			size := c.FieldSize()
			var products []product
			for _, r := range pairs {
				if r.headers[0] == name {
					products = append(products, product{r.number(t, "d", size), nil, slices.Concat(r.number(t, "Qx", size), r.number(t, "Qy", size))})
				}
			}
			for _, r := range secrets {
				if r.headers[0] == name { // the secret is x(h·d·Q)
					k := new(big.Int).SetBytes(r.number(t, "dIUT", size))
					k.Mul(k, big.NewInt(int64(c.Cofactor()))).Mod(k, new(big.Int).SetBytes(c.Order()))
					q := slices.Concat([]byte{4}, r.number(t, "QCAVSx", size), r.number(t, "QCAVSy", size))
					products = append(products, product{k.Bytes(), q, r.bytes(t, "ZIUT")})
				}
			}
			if len(products) > 0 {
				checkModel(t, m, name, products, 10+25)
				ran++
			}
		}
	}
	require.Equal(t, 7, ran)
}

func TestModelsOnSM2(t *testing.T) {
	file := readJSON[struct {
		Sign     struct{ D, Public, K, KG hexBytes }
		Encrypt  struct{ Public, K, KP hexBytes }
		Exchange struct {
			DA         hexBytes `json:"d_a"`
			PublicA    hexBytes `json:"public_a"`
			RB         hexBytes `json:"r_b"`
			EphemeralB hexBytes `json:"ephemeral_b"`
		} `json:"key_exchange"`
	}](t, "conformance/sm2_sm3.json")
	products := []product{
		{file.Encrypt.K, file.Encrypt.Public, file.Encrypt.KP[1:]},
		{file.Sign.D, nil, file.Sign.Public[1:]},
		{file.Sign.K, nil, file.Sign.KG[1:]},
		{file.Exchange.DA, nil, file.Exchange.PublicA[1:]},
		{file.Exchange.RB, nil, file.Exchange.EphemeralB[1:]},
	}
	checkModel(t, sm2.New(), "SM2", products, 5)
	checkModel(t, comb.New(), "SM2", products, 5)
}

func TestModelsOnBrainpool(t *testing.T) {
	r := readRecords(t, "conformance/rfc/brainpool.txt", "curve", 3)[0]
	point := func(name string) []byte { return slices.Concat(r.bytes(t, "x_"+name), r.bytes(t, "y_"+name)) }
	checkModel(t, comb.New(), r.text(t, "curve"), []product{
		{r.bytes(t, "dA"), append([]byte{4}, point("qB")...), point("Z")},
		{r.bytes(t, "dB"), append([]byte{4}, point("qA")...), point("Z")},
		{r.bytes(t, "dA"), nil, point("qA")},
		{r.bytes(t, "dB"), nil, point("qB")},
	}, 4)
}

func TestModelsOnX25519(t *testing.T) {
	var products []product
	for _, r := range readRecords(t, "conformance/rfc/rfc7748.txt", "OUTPUT_U", 3) {
		products = append(products, product{r.bytes(t, "INPUT_SCALAR"), r.bytes(t, "INPUT_U"), r.bytes(t, "OUTPUT_U")})
	}
	checkModel(t, x25519limbs.New(), "X25519", products, 3)
	checkModel(t, x25519serial.New(), "X25519", products, 3)
}
