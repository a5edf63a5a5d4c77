package jcodec

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// ByteArray is the type of a byte[].
var ByteArray = jcollect.ByteArrayClass.Type()

// NewBytes returns a byte[] with a copy of bytes, and charges the row for it.
func NewBytes(e *rt.Env, bytes []byte) *jcollect.Array {
	return jcollect.BytesOf(e, e.String(append(e.Buffer(), bytes...)))
}

// OfByteArrays returns m, with byte[] wherever its Go type has an array.
func OfByteArrays(m *rt.Impl) *rt.Impl {
	for i, param := range m.Params {
		if param.Class == rt.Array {
			m.Takes(i, ByteArray)
		}
	}
	if m.Result.Class == rt.Array {
		m.Returns(ByteArray)
	}
	return m
}

// span returns some of a byte[], or throws an exception of the class.
func span(class *rt.Class, array *jcollect.Array, offset, count int32) []byte {
	jtext.CheckSpan(class, offset, count, array.Len())
	return array.Span(offset, offset+count)
}
