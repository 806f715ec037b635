package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ecc/ecc/curves"
	"github.com/ecc/ecc/ecdh"
	"github.com/ecc/ecc/ecdsa"
	"github.com/ecc/ecc/internal/group"
	"github.com/ecc/ecc/internal/group/named"
	"github.com/ecc/ecc/sm2"
)

const (
	batchSize = 64
	fullBatch = "batch64-" // begins the operation of its rows
	peerLoop  = peerOurs + "loop"
)

// batchTargets are for each of mainOps in a batch, against the peer's ordinary call.
// They hold only where the lanes of AVX-512 are in use.
var batchTargets = []struct {
	curve, peer string
	targets     []float64
}{
	{"SM2", peerGmsm, []float64{5, 6, 6, 5.5}},
	{"P-256", peerGo, []float64{6, 6, 8, 6}},
	{"P-384", peerGo, []float64{12, 9, 15, 10}},
	{"P-521", peerOpenSSL, []float64{9, 4.5, 13, 6}},
	{"X25519", peerCircl, []float64{6, 5.5}},
	{"secp256k1", peerSecp256k1, []float64{0, 0, 0, 4.5}},
}

// loopTargets are for each of mainOps in a batch, against our own loop, on any CPU.
var loopTargets = []float64{1.15, 0.95, 1.2, 0.95}

func batchJobs() (all []job) {
	add := func(curve, op, suffix, peer string, size int, target float64) {
		r := row{pathFastest, curve, fmt.Sprint("batch", size, "-", op, suffix), peer, target}
		all = append(all, job{r, func() (contest, error) { return batchContest(curve, op, peer, size) }})
	}
	for _, b := range batchTargets {
		for i, target := range b.targets {
			if !lanesInUse(&named.P256) {
				target = 0
			}
			add(b.curve, mainOps[i], "", b.peer, batchSize, target)
			add(b.curve, mainOps[i], "-gain", peerLoop, batchSize, loopTargets[i])
		}
	}
	for _, c := range curves.All() {
		curve := c.Name()
		if slices.ContainsFunc(all, func(j job) bool { return j.Subject == curve }) {
			continue
		}
		for i, target := range loopTargets {
			if mainOps[i] == opECDH && curve[0] == 'B' && lanesInUse(&named.B163) {
				target = 1.6
			}
			add(curve, mainOps[i], "-gain", peerLoop, batchSize, target)
		}
	}
	// The sizes at which lanes gain least.
	for size := 1; size <= 4; size++ {
		for _, op := range mainOps {
			add("P-256", op, "-gain", peerLoop, size, 0.95)
		}
		for _, curve := range []string{"P-521", "X25519", "B-163"} {
			add(curve, opECDH, "-gain", peerLoop, size, 0.95)
		}
	}
	return all
}

// isGain reports whether a row sets a full batch against our loop.
func isGain(r row) bool { return strings.HasPrefix(r.Op, fullBatch) && r.Peer == peerLoop }

// batchRowsWithoutLanes take every curve without AVX-512. On the slower paths they take
// the largest field of each kind, where an inversion is the least part of a call.
func batchRowsWithoutLanes() (all []row) {
	for _, j := range batchJobs() {
		if !isGain(j.row) {
			continue
		}
		op := strings.TrimSuffix(strings.TrimPrefix(j.Op, fullBatch), "-gain")
		paths := []string{pathNoAVX512}
		if op == opKeygen || op == opSign {
			paths = append(paths, map[string][]string{"B-571": {pathOneLane, pathPureGo}, "P-521": {pathPureGo}}[j.Subject]...)
		}
		for _, path := range paths {
			all = append(all, row{path, j.Subject, j.Op, j.Peer, loopTargets[slices.Index(mainOps, op)]})
		}
	}
	return all
}

// lanesInUse reports whether a curve's batches run on AVX-512.
func lanesInUse(c *group.Curve) bool { return c.InLanes() != nil && c.InLanes().Path() != "twin" }

func batchContest(curve, op, peer string, size int) (c contest, err error) {
	ours, err := ourLibrary(curve, false)
	if err != nil {
		return c, err
	}
	theirs := ours
	if peer != peerLoop {
		if theirs, err = peerLibrary(peer, curve); err != nil {
			return c, err
		}
	}
	checker, err := ourLibrary(curve, false)
	if err != nil {
		return c, err
	}
	single, err := curveTask(op, theirs, checker)
	if err != nil {
		return c, err
	}
	c.items = size
	c.theirs = func() (err error) {
		for i := 0; i < size && err == nil; i++ {
			err = single()
		}
		return err
	}
	if op == opKeygen || op == opECDH {
		c.ours, err = agreementBatch(curve, op, size)
	} else {
		c.ours, err = signatureBatch(curve, op, size)
	}
	return c, err
}

// agreementBatch gives every item keys of its own, and parses each peer's.
func agreementBatch(curve, op string, size int) (task, error) {
	c, err := ecdh.ByName(curve)
	if err != nil {
		return nil, err
	}
	if op == opKeygen {
		return func() error { return dropResult(ecdh.GenerateKeys(c, size)) }, nil
	}
	keys, err := ecdh.GenerateKeys(c, 2*size)
	if err != nil {
		return nil, err
	}
	pairs, peers := make([]ecdh.Pair, size), make([][]byte, size)
	for i := range pairs {
		pairs[i].Private, peers[i] = keys[i], keys[size+i].PublicKey().Bytes()
	}
	var secrets [][]byte
	agree := func() (err error) {
		for i := range pairs {
			if pairs[i].Peer, err = c.NewPublicKey(peers[i]); err != nil {
				return err
			}
		}
		var errs []error
		secrets, errs = ecdh.Batch(pairs)
		return errors.Join(errs...)
	}
	if err := agree(); err != nil {
		return nil, err
	}
	for i := range pairs {
		if want, err := keys[size+i].ECDH(keys[i].PublicKey()); err != nil || !bytes.Equal(want, secrets[i]) {
			return nil, errors.Join(errDisagree, err)
		}
	}
	return agree, nil
}

// signatureBatch signs with one key, and verifies under a key for each item.
func signatureBatch(curve, op string, size int) (task, error) {
	c, err := curves.ByName(curve)
	if err != nil {
		return nil, err
	}
	digests := make([][]byte, size)
	var sign func() ([][]byte, []error)
	var bySM2 []sm2.Signed
	var byECDSA []ecdsa.Signed
	for i := range digests {
		digests[i] = random(32)
	}
	for i, digest := range digests {
		// A key that could not be made cannot sign, and so gives an error below.
		if c == curves.SM2() {
			key, _ := sm2.GenerateKey()
			sign = func() ([][]byte, []error) { return sm2.SignBatch(key, digests) }
			sigs, _ := sign()
			bySM2 = append(bySM2, sm2.Signed{Key: key.PublicKey(), Digest: digest, Signature: sigs[i]})
		} else {
			key, _ := ecdsa.GenerateKey(c)
			sign = func() ([][]byte, []error) { return ecdsa.SignBatch(key, digests) }
			sigs, _ := sign()
			byECDSA = append(byECDSA, ecdsa.Signed{Key: key.PublicKey(), Digest: digest, Signature: sigs[i]})
		}
	}
	verify := func() error { return errors.Join(ecdsa.VerifyBatch(byECDSA)...) }
	if c == curves.SM2() {
		verify = func() error { return errors.Join(sm2.VerifyBatch(bySM2)...) }
	}
	if op == opVerify {
		return verify, verify()
	}
	return func() error { _, errs := sign(); return errors.Join(errs...) }, verify()
}
