package jcodec

import (
	"crypto/hmac"
	"hash"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

var (
	macClass       = rt.ClassFor[*mac]("javax.crypto.Mac")
	keyInterface   = rt.NewClass("java.security.Key")
	secretKey      = rt.NewClass("javax.crypto.SecretKey", keyInterface)
	keySpecClass   = rt.ClassFor[*keySpec]("javax.crypto.spec.SecretKeySpec", secretKey).Immutable()
	invalidKeyType = rt.NewClass("java.security.InvalidKeyException", securityException)
)

type keySpec struct {
	bytes     []byte
	algorithm string
}

func (*keySpec) Class() *rt.Class { return keySpecClass }

func newKeySpec(key *jcollect.Array, algorithm string) *keySpec {
	if key.Len() == 0 {
		panic(rt.Errorf(rt.IllegalArgument, "Empty key"))
	}
	return &keySpec{slices.Clone(key.Bytes()), algorithm}
}

type mac struct {
	name    string
	newHash func() hash.Hash
	keyed   hash.Hash // nil until init
}

func (*mac) Class() *rt.Class { return macClass }

func (m *mac) state() hash.Hash {
	if m.keyed == nil {
		panic(rt.Errorf(rt.IllegalState, "MAC not initialized"))
	}
	return m.keyed
}

func newMac(name string) *mac {
	for _, a := range algorithms {
		if strings.EqualFold(name, "Hmac"+a.names[0]) {
			return &mac{name: name, newHash: a.new}
		}
	}
	panic(unknownAlgorithm(name, "Algorithm %s not available"))
}

func declareMac(lib *rt.Library) {
	for _, class := range []*rt.Class{keyInterface, secretKey, invalidKeyType} {
		lib.Class(class)
	}
	key := lib.Class(keySpecClass)
	key.New("A key of some bytes, for the algorithm of a name.", OfByteArrays(rt.Pure2(newKeySpec)))
	key.Method("getAlgorithm", "The name of the algorithm.", rt.Pure1(func(k *keySpec) string { return k.algorithm }))
	key.Method("getEncoded", "The bytes of the key.", OfByteArrays(rt.Fn1(func(e *rt.Env, k *keySpec) *jcollect.Array { return NewBytes(e, k.bytes) })))

	c := lib.Class(macClass)
	c.Static("getInstance", "An HMAC by name, such as HmacSHA256.", rt.Pure1(newMac).Check(0, CheckAlgorithm))
	c.Method("init", "Sets the key, and starts afresh.", rt.Proc2(func(_ *rt.Env, m *mac, k *keySpec) { m.keyed = hmac.New(m.newHash, k.bytes) })).Mutates()
	declareHasher[*mac](c, "doFinal", "Bad arguments").Example(`def mac = javax.crypto.Mac.getInstance('HmacSHA256')
mac.init(new javax.crypto.spec.SecretKeySpec('key'.getBytes(), 'HmacSHA256'))
HexFormat.of().formatHex(mac.doFinal('ab'.getBytes()), 0, 4)`, "5c1c0c94")
	c.Method("reset", "Forgets what was added, but not the key.", rt.Proc1(func(_ *rt.Env, m *mac) {
		if m.keyed != nil {
			m.keyed.Reset()
		}
	})).Mutates()
	c.Method("getAlgorithm", "The name that it was asked for by.", rt.Pure1(func(m *mac) string { return m.name }))
	c.Method("getMacLength", "The number of bytes in a result.", rt.Pure1(func(m *mac) int32 { return int32(m.newHash().Size()) }))
}
