package gkettle

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"hash/adler32"
	"hash/crc32"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareChecksums(declare declarer) {
	declare("checksum", "The MD5, SHA-1, SHA-256, SHA-384 or SHA-512 of a text in UTF-8, in hexadecimal; or its CRC32 or ADLER32, as a number.",
		"'CRC32', 'a'", "3904355907", rt.Fn2(checksum).Takes(1, rt.String.OrNull()))
	declare("joined", "The texts that aren't null, with the first argument between them; or null if there are none.", "'-', 'a', null, 'b'", "a-b",
		rt.Variadic(joined, rt.String.Type(), rt.String.OrNull()).Returns(rt.String.OrNull()))
}

// hasher has its own room for the bytes, so that a row allocates nothing.
type hasher struct {
	hash.Hash
	room []byte
}

var hashers = rt.NewMemo(func(_ *rt.Env, algorithm string, _ int) *hasher {
	build := map[string]func() hash.Hash{
		"MD5": md5.New, "SHA-1": sha1.New, "SHA-256": sha256.New, "SHA-384": sha512.New384, "SHA-512": sha512.New,
		"CRC32": func() hash.Hash { return crc32.NewIEEE() }, "ADLER32": func() hash.Hash { return adler32.New() },
	}[algorithm]
	if build == nil {
		panic(unknownWord(algorithm))
	}
	return &hasher{Hash: build()}
})

func checksum(e *rt.Env, algorithm string, v value.Value) value.Value {
	h := hashers.Get(e, algorithm, 0)
	if v.IsNull() {
		return v
	}
	h.Reset()
	h.room = append(h.room[:0], v.Str()...)
	h.Write(h.room)
	if short, ok := h.Hash.(hash.Hash32); ok {
		return value.OfLong(int64(short.Sum32()))
	}
	h.room = h.Sum(h.room[:0])
	return value.OfString(e.String(hex.AppendEncode(e.Buffer(), h.room)))
}

func joined(e *rt.Env, arguments []value.Value) value.Value {
	out, separator, some := e.Buffer(), arguments[0].Str(), false
	for _, v := range arguments[1:] {
		if some && !v.IsNull() {
			out = text.Append(out, separator)
		}
		out, some = text.Append(out, v.Str()), some || !v.IsNull()
	}
	if all := e.String(out); some {
		return value.OfString(all)
	}
	return value.Nil
}
