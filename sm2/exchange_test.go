package sm2

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ecc/ecc/curves"
)

type side struct {
	id             string
	key, ephemeral *PrivateKey
}

func newSide(t *testing.T, id string, d, r *big.Int) side {
	return side{id, privateKey(t, d), privateKey(t, r)}
}

func (s side) exchange(role Role, peer side, length int) (*Agreement, error) {
	return Exchange(role, s.id, s.key, s.ephemeral, Peer{peer.id, peer.key.PublicKey(), peer.ephemeral.PublicKey()}, length)
}

func TestExchangeAgreesWithTheOracle(t *testing.T) {
	for _, c := range []struct {
		idA, idB       string
		dA, rA, dB, rB *big.Int
		length         int
	}{
		{"alice", "bob", arbitrary("dA"), arbitrary("rA"), arbitrary("dB"), arbitrary("rB"), 16},
		{"", strings.Repeat("i", 8191), num(1), num(2), num(3), num(4), 1},
		// The responder's two points are equal, so that their sum is a doubling.
		{DefaultID, DefaultID, sub(order, num(2)), num(5), oracleBar(base), num(1), 300},
	} {
		key, tagA, tagB := oracleExchange(c.idA, c.idB, c.dA, c.rA, base.times(c.dB), base.times(c.rB), c.length)
		alice, bob := newSide(t, c.idA, c.dA, c.rA), newSide(t, c.idB, c.dB, c.rB)
		a, b := must(alice.exchange(Initiator, bob, c.length))(t), must(bob.exchange(Responder, alice, c.length))(t)
		for range 2 { // Results are copies.
			for _, pair := range [][2][]byte{
				{tagA, a.Tag()}, {tagB, b.Tag()}, {key, a.UnconfirmedKey()},
				{key, must(a.Confirm(tagB))(t)}, {key, must(b.Confirm(tagA))(t)},
			} {
				require.Equal(t, pair[0], pair[1])
				clear(pair[1])
			}
		}
	}
}

func TestWrongTags(t *testing.T) {
	alice, bob := newSide(t, "alice", num(1), num(2)), newSide(t, "bob", num(3), num(4))
	a, right := must(alice.exchange(Initiator, bob, 16))(t), must(bob.exchange(Responder, alice, 16))(t).Tag()
	wrong := [][]byte{
		nil, right[:31], append(slices.Clone(right), 0), a.Tag(),
		must(bob.exchange(Initiator, alice, 16))(t).Tag(),
		must(side{"eve", bob.key, bob.ephemeral}.exchange(Responder, alice, 16))(t).Tag(),
		must(side{"bob", alice.key, bob.ephemeral}.exchange(Responder, alice, 16))(t).Tag(),
	}
	for i := range right {
		changed := slices.Clone(right)
		changed[i] ^= 1 << (i % 8)
		wrong = append(wrong, changed)
	}
	for _, tag := range wrong {
		key, err := a.Confirm(tag)
		require.Nil(t, key)
		require.ErrorIs(t, err, ErrConfirmation)
	}
}

// With d = −x̄·r, one side has the scalar 0, and the other a sum at infinity.
func TestExchangeAtInfinity(t *testing.T) {
	eachBackend(t, func(t *testing.T, b curves.Backend, m curves.Multiplier) {
		alice, bob := newSide(t, "", sub(order, oracleBar(base)), num(1)), newSide(t, "", num(3), num(4))
		alice.key, bob.key = must(alice.key.With(b, m))(t), must(bob.key.With(b, m))(t)
		require.ErrorIs(t, failure(alice.exchange(Initiator, bob, 16)), curves.ErrInfinity)
		require.ErrorIs(t, failure(bob.exchange(Responder, alice, 16)), curves.ErrInfinity)
	})
}

func TestExchangeLimits(t *testing.T) {
	alice, long := newSide(t, "", num(1), num(2)), newSide(t, strings.Repeat("i", 8192), num(3), num(4))
	for _, role := range []Role{-1, 0, 3} {
		require.ErrorContains(t, failure(alice.exchange(role, alice, 16)), "role")
		require.ErrorIs(t, failure(alice.exchange(role, alice, 16)), errors.ErrUnsupported)
	}
	for _, length := range []int{-1, 0, 1<<20 + 1} {
		require.ErrorIs(t, failure(alice.exchange(Initiator, alice, length)), curves.ErrOutOfRange)
	}
	require.Len(t, must(alice.exchange(Initiator, alice, 1<<20))(t).UnconfirmedKey(), 1<<20)
	require.ErrorIs(t, failure(long.exchange(Initiator, alice, 16)), curves.ErrOutOfRange)
	require.ErrorContains(t, failure(alice.exchange(Initiator, long, 16)), "peer's ID")
}

// Coordinates are hashed at their full width. One in 256 begins with a zero byte,
// which a conversion through a big number would drop.
func TestCoordinatesKeepLeadingZeros(t *testing.T) {
	msg := []byte("message")
	for _, first := range []int{0, size} {
		m, p := num(1), base
		for p.xy()[first] != 0 {
			m, p = add(m, num(1)), p.plus(base)
		}
		// p is in turn a signer's key, the secret of a ciphertext, and the secret of an exchange.
		require.Equal(t, hashOf(oracleZA(p, "")), must(NewHash(publicKey(t, p), ""))(t).Sum(nil))

		ct := oracleEncrypt(base, m, msg).in(t, C1C3C2)
		require.Equal(t, ct, encryptWith(t, publicKey(t, base), msg, m))
		require.Equal(t, msg, must(Decrypt(privateKey(t, num(1)), ct, C1C3C2))(t))

		one, bar := num(1), oracleBar(base)
		d := mod(sub(div(m, add(one, bar), order), bar), order)
		key, tag, _ := oracleExchange("", "", d, one, base, base, 16)
		require.Equal(t, oracleKDF(slices.Concat(p.xy(), oracleZA(base.times(d), ""), oracleZA(base, "")), 16), key)
		a := must(newSide(t, "", d, one).exchange(Initiator, newSide(t, "", one, one), 16))(t)
		require.Equal(t, [][]byte{key, tag}, [][]byte{a.UnconfirmedKey(), a.Tag()})
	}
}
