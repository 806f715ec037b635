package reference_test

import (
	"bytes"
	"flag"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/reference"
	"github.com/ecc/ecc/reference/internal/curve"
	"github.com/ecc/ecc/reference/internal/design"
	"github.com/ecc/ecc/reference/internal/machine"
	"github.com/ecc/ecc/reference/internal/modeltest"
)

var edges = flag.Int("edges", 2, "how many scalars of each kind to compare with the library")

// eachCurve runs f for each model on each of its Weierstrass curves, or with -short on its first.
func eachCurve(t *testing.T, f func(t *testing.T, m reference.Model, c *curves.Curve)) {
	for _, m := range models() {
		info := m.Info()
		for i, name := range info.Curves {
			if name == "X25519" || i > 0 && testing.Short() {
				continue
			}
			t.Run(info.Name+"/"+name, func(t *testing.T) {
				t.Parallel()
				c, err := curves.ByName(name)
				require.NoError(t, err)
				f(t, m, c)
			})
		}
	}
}

// agree fails the test unless r is the library's k·p.
func agree(t *testing.T, c *curves.Curve, p *curves.Point, k *big.Int, r *reference.Result) {
	t.Helper()
	want, err := p.ScalarMult(k.FillBytes(make([]byte, c.ScalarSize())))
	require.NoError(t, err)
	require.Equal(t, want.IsInfinity(), r.Infinity, "k = %x", k)
	got := slices.Concat(r.X, r.Y)
	if r.Infinity {
		require.Empty(t, got)
		return
	}
	require.Len(t, r.X, c.FieldSize())
	require.Equal(t, want.Bytes()[1:1+len(got)], got, "k = %x", k)
}

// breaking returns the scalars on which the published design fails.
func breaking(design, name string) []*big.Int {
	below := func(d int64) *big.Int { return modeltest.BelowOrder(name, d) }
	scalars := map[string][]*big.Int{
		"coprocessor": {below(1)},
		"karatsuba":   {below(1)},
		"sm2":         {below(6)},
		"comb":        {below(1), below(2), below(4)},
		"koblitz":     {big.NewInt(1), below(2)},
	}[design]
	scalars = append(scalars, big.NewInt(0))
	if design == "comb" && name == "SM2" { // column 0 adds equal points
		k := below(3)
		for _, e := range []int{193, 129, 65} {
			k.Sub(k, machine.Pow2(e))
		}
		scalars = append(scalars, k, new(big.Int).Sub(k, big.NewInt(1)))
	}
	return scalars
}

func TestEdgeScalarsAgreeWithTheLibrary(t *testing.T) {
	eachCurve(t, func(t *testing.T, m reference.Model, c *curves.Curve) {
		broken := breaking(m.Info().Name, c.Name())
		scalars := slices.Clone(broken)
		for i := range int64(*edges) {
			top := machine.Pow2(curve.ByName(c.Name()).N.BitLen() - 1 - int(i))
			scalars = append(scalars, big.NewInt(i+1), modeltest.BelowOrder(c.Name(), i+1), top)
		}
		slices.SortFunc(scalars, (*big.Int).Cmp)
		if testing.Short() {
			scalars = broken[:1]
		}
		for _, k := range slices.CompactFunc(scalars, func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) {
			r := modeltest.Run(t, m, k, reference.Options{Curve: c.Name()})
			agree(t, c, c.Generator(), k, r)
			breaks := slices.ContainsFunc(broken, func(b *big.Int) bool { return b.Cmp(k) == 0 })
			assert.Equal(t, breaks, len(r.Outside) > 0, "k = %x: %q", k, r.Outside)

			sum := 0
			for _, p := range r.Phases {
				sum += p.Cycles
			}
			assert.Equal(t, r.TotalCycles, sum, "each cycle is in a listed phase")
		}
	})
}

// The vectors of a whole design are random scalars times random points.
func TestRandomVectorsAgreeWithTheLibrary(t *testing.T) {
	eachCurve(t, func(t *testing.T, m reference.Model, c *curves.Curve) {
		full := curve.ByName(c.Name()).Bytes
		for _, v := range modeltest.Vectors(t, m, "", modeltest.Size(*edges+2), reference.Options{Curve: c.Name()}) {
			p, err := c.NewPoint(slices.Concat([]byte{4}, full(v[1]), full(v[2])))
			require.NoError(t, err)
			r := &reference.Result{Infinity: v[5].Sign() != 0}
			if !r.Infinity {
				r.X = full(v[3])
				if m.Info().Name != "digit-serial" {
					r.Y = full(v[4])
				}
			}
			agree(t, c, p, v[0], r)
		}
	})
}

func TestPointsAreJudgedAsByTheLibrary(t *testing.T) {
	for _, name := range []string{"B-163", "K-283", "P-256"} {
		c, err := curves.ByName(name)
		require.NoError(t, err)
		ours, accepted := curve.ByName(name), 0
		for x := range int64(modeltest.Size(60) + 10) {
			encoded := append([]byte{2 + byte(x/3%2)}, ours.Bytes(big.NewInt(x*x+1))...)
			got, gotErr := ours.ParsePoint(encoded)
			want, wantErr := c.NewPoint(encoded)
			require.Equal(t, wantErr == nil, gotErr == nil, "%x: %v, %v", encoded, wantErr, gotErr)
			if wantErr == nil {
				accepted++
				assert.Equal(t, want.Bytes()[1:], slices.Concat(ours.Bytes(got.X), ours.Bytes(got.Y)))
			}
		}
		assert.Positive(t, accepted, name)
	}
}

func TestX25519AgreesWithTheLibrary(t *testing.T) {
	c, random := curve.ByName("X25519"), design.NewRandom(0)
	draw := func() []byte { return c.Bytes(random.Below(machine.Pow2(256))) }
	nearP := func(d int64) []byte { return c.Bytes(new(big.Int).Add(c.P, big.NewInt(d))) }
	zeros, ones := make([]byte, 32), bytes.Repeat([]byte{0xff}, 32)
	cases := [][2][]byte{ // scalar and u
		{draw(), draw()}, {draw(), nearP(1)}, {ones, ones}, {zeros, nearP(9)},
		{draw(), zeros}, {draw(), nearP(0)}, {draw(), nearP(-1)}, {draw(), c.Bytes(big.NewInt(2))},
	}
	for range *edges {
		cases = append(cases, [2][]byte{draw(), draw()})
	}
	if testing.Short() {
		cases = cases[:2]
	}
	for _, m := range models() {
		if !strings.HasPrefix(m.Info().Name, "x25519") {
			continue
		}
		v := modeltest.Vectors(t, m, "", 1, reference.Options{})[0]
		assert.Equal(t, x25519(t, c.Bytes(v[0]), c.Bytes(v[1])), c.Bytes(v[3]))
		for _, in := range cases {
			r, err := m.ScalarMult(in[0], in[1], nil)
			require.NoError(t, err)
			assert.Equal(t, x25519(t, in[0], in[1]), r.X)
			assert.Equal(t, bytes.Equal(r.X, zeros), r.Infinity)
		}
	}
}

// x25519 is the library's function, with zeros for the result that ECDH refuses.
func x25519(t *testing.T, scalar, u []byte) []byte {
	private, err := ecdh.X25519().NewPrivateKey(scalar)
	require.NoError(t, err)
	public, err := ecdh.X25519().NewPublicKey(u)
	require.NoError(t, err)
	if secret, err := private.ECDH(public); err == nil {
		return secret
	}
	return make([]byte, 32)
}
