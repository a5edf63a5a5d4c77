package jcodec

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"hash"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	securityException = rt.NewClass("java.security.GeneralSecurityException", rt.CheckedException)
	noSuchAlgorithm   = rt.NewClass("java.security.NoSuchAlgorithmException", securityException)
	digestClass       = rt.ClassFor[*digest]("java.security.MessageDigest")
)

type algorithm struct {
	names []string // the first, after "Hmac", is also the name of its HMAC
	new   func() hash.Hash
}

var algorithms = []algorithm{
	{[]string{"MD5"}, md5.New},
	{[]string{"SHA256", "SHA-256"}, sha256.New},
	{[]string{"SHA1", "SHA-1", "SHA"}, sha1.New},
	{[]string{"SHA512", "SHA-512"}, sha512.New},
	{[]string{"SHA224", "SHA-224"}, sha256.New224},
	{[]string{"SHA384", "SHA-384"}, sha512.New384},
	{[]string{"SHA512/224", "SHA-512/224"}, sha512.New512_224},
	{[]string{"SHA512/256", "SHA-512/256"}, sha512.New512_256},
	{[]string{"SHA3-224"}, func() hash.Hash { return sha3.New224() }},
	{[]string{"SHA3-256"}, func() hash.Hash { return sha3.New256() }},
	{[]string{"SHA3-384"}, func() hash.Hash { return sha3.New384() }},
	{[]string{"SHA3-512"}, func() hash.Hash { return sha3.New512() }},
}

// CheckAlgorithm refuses the digests and MACs that Java has and rowsmith doesn't, and the numbers that name any.
func CheckAlgorithm(name string) error {
	for _, prefix := range []string{"MD2", "SHAKE", "HMACPBE", "PBEWITH", "SSLMAC", "OID.", "1.", "2."} {
		if strings.HasPrefix(strings.ToUpper(name), prefix) {
			return rt.Unsupportedf("the algorithm %q", name)
		}
	}
	return nil
}

func unknownAlgorithm(name, format string) error {
	if err := CheckAlgorithm(name); err != nil {
		return err
	}
	return rt.Errorf(noSuchAlgorithm, format, name)
}

func newHash(name string) hash.Hash {
	for _, a := range algorithms {
		if slices.ContainsFunc(a.names, func(known string) bool { return strings.EqualFold(known, name) }) {
			return a.new()
		}
	}
	panic(unknownAlgorithm(name, "%s MessageDigest not available"))
}

var spareHashes = rt.NewMemo(func(_ *rt.Env, name string, _ int) hash.Hash { return newHash(name) })

// AppendDigest appends the digest of bytes by the algorithm of that name.
func AppendDigest(e *rt.Env, dst []byte, name string, bytes []byte) []byte {
	h := spareHashes.Get(e, name, 0)
	h.Reset()
	feed(e, h, bytes)
	return h.Sum(dst)
}

func feed(e *rt.Env, h hash.Hash, bytes []byte) {
	const bytesPerStep = 8
	e.Work(len(bytes) / bytesPerStep)
	h.Write(bytes)
}

// A hasher is a MessageDigest or a Mac.
type hasher interface {
	rt.Instance
	state() hash.Hash
}

type digest struct {
	name string
	hash hash.Hash
}

var digests = rt.NewPool[digest]()

// newDigest uses the hash of an earlier row's digest again, if that was of the same algorithm.
func newDigest(e *rt.Env, name string) *digest {
	d := digests.New(e)
	if d.hash == nil || d.name != name {
		*d = digest{strings.Clone(name), newHash(name)}
	}
	d.hash.Reset()
	return d
}

func (*digest) Class() *rt.Class   { return digestClass }
func (d *digest) state() hash.Hash { return d.hash }

// declareHasher declares what a MessageDigest and a Mac share. badSpan is the message for a span outside its array.
func declareHasher[H hasher](c rt.Decl, finishName, badSpan string) (finisher *rt.Func) {
	update := func(e *rt.Env, h H, a *jcollect.Array) { feed(e, h.state(), a.Bytes()) }
	finish := func(e *rt.Env, h H) *jcollect.Array {
		sum := h.state().Sum(e.Scratch(0))
		h.state().Reset()
		return NewBytes(e, sum)
	}
	c.Method("update", "Adds bytes, a span of them, or one byte.", OfByteArrays(rt.Proc2(update)),
		rt.Proc2(func(e *rt.Env, h H, b int8) { feed(e, h.state(), []byte{byte(b)}) }),
		OfByteArrays(rt.Fn4(func(e *rt.Env, h H, a *jcollect.Array, offset, count int32) value.Value {
			if int(offset)+int(count) > a.Len() {
				panic(rt.Errorf(rt.IllegalArgument, "%s", badSpan))
			}
			feed(e, h.state(), span(rt.ArrayIndexOutOfBounds, a, offset, count))
			return value.Nil
		}))).Mutates()
	return c.Method(finishName, "The result for all that was added, and any bytes given. It starts afresh.", OfByteArrays(rt.Fn1(finish)),
		OfByteArrays(rt.Fn2(func(e *rt.Env, h H, a *jcollect.Array) *jcollect.Array {
			update(e, h, a)
			return finish(e, h)
		}))).Mutates()
}

func declareDigest(lib *rt.Library) {
	lib.Class(securityException)
	lib.Class(noSuchAlgorithm)
	c := lib.Class(digestClass)
	c.Static("getInstance", "A digest by name: MD5, SHA-1, or one of the SHA-2 and SHA-3 families.",
		rt.Fn1(newDigest).Check(0, CheckAlgorithm))
	declareHasher[*digest](c, "digest", "Input buffer too short").
		Example(`java.security.MessageDigest.getInstance('MD5').digest('a'.getBytes())[0]`, "12")
	c.Method("reset", "Forgets what was added.", rt.Proc1(func(_ *rt.Env, d *digest) { d.hash.Reset() })).Mutates()
	c.Method("clone", "A digest that goes on from what was added so far.", rt.Pure1(func(d *digest) *digest {
		copied, _ := d.hash.(hash.Cloner).Clone() // all of the standard library's can be cloned
		return &digest{d.name, copied}
	})).Example(`java.security.MessageDigest.getInstance('SHA3-256').clone().getDigestLength()`, "32")
	c.Method("getAlgorithm", "The name that it was asked for by.", rt.Pure1(func(d *digest) string { return d.name }))
	c.Method("getDigestLength", "The number of bytes in a result.", rt.Pure1(func(d *digest) int32 { return int32(d.hash.Size()) })).
		Example(`java.security.MessageDigest.getInstance('SHA-256').getDigestLength()`, "32")
	c.Static("isEqual", "Whether two arrays hold the same bytes.",
		OfByteArrays(rt.Pure2(func(a, b *jcollect.Array) bool { return slices.Equal(a.Bytes(), b.Bytes()) })))
}
