package jcodec

import (
	"hash"
	"hash/adler32"
	"hash/crc32"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	checksumInterface = rt.ClassFor[*checksum]("java.util.zip.Checksum")

	checksums = []struct {
		class *rt.Class
		new   func() hash.Hash32
		ofABC string
	}{
		{rt.NewClass("java.util.zip.CRC32", checksumInterface), crc32.NewIEEE, "891568578"},
		{rt.NewClass("java.util.zip.CRC32C", checksumInterface), func() hash.Hash32 { return crc32.New(crc32.MakeTable(crc32.Castagnoli)) }, "910901175"},
		{rt.NewClass("java.util.zip.Adler32", checksumInterface), adler32.New, "38600999"},
	}
)

type checksum struct {
	class *rt.Class
	hash  hash.Hash32
}

func (c *checksum) Class() *rt.Class { return c.class }

func declareChecksums(lib *rt.Library) {
	for _, kind := range checksums {
		lib.Class(kind.class).New("A checksum of nothing yet.",
			rt.Fn0(func(*rt.Env) *checksum { return &checksum{kind.class, kind.new()} }).Returns(kind.class.Type())).
			Example("def sum = new "+kind.class.Name+"(); sum.update('abc'.getBytes()); sum.getValue()", kind.ofABC)
	}
	c := lib.Class(checksumInterface)
	c.Method("update", "Adds bytes, a span of them, or the low byte of a number.",
		OfByteArrays(rt.Proc2(func(e *rt.Env, c *checksum, a *jcollect.Array) { feed(e, c.hash, a.Bytes()) })),
		rt.Proc2(func(e *rt.Env, c *checksum, b int32) { feed(e, c.hash, []byte{byte(b)}) }),
		OfByteArrays(rt.Fn4(func(e *rt.Env, c *checksum, a *jcollect.Array, offset, count int32) value.Value {
			feed(e, c.hash, span(rt.ArrayIndexOutOfBounds, a, offset, count))
			return value.Nil
		}))).Mutates()
	c.Method("getValue", "The checksum of all that was added.", rt.Pure1(func(c *checksum) int64 { return int64(c.hash.Sum32()) }))
	c.Method("reset", "Forgets what was added.", rt.Proc1(func(_ *rt.Env, c *checksum) { c.hash.Reset() })).Mutates()
}
