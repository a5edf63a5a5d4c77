package jcodec

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// ByteArray is the type of a byte[].
var ByteArray = jcollect.ByteArrayClass.Type()

// NewBytes returns a byte[], and charges the row for it.
func NewBytes(e *rt.Env, bytes []byte) *jcollect.Array {
	return jcollect.MakeBytes(e, bytes)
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

// span returns a copy of some of a byte[], or throws an exception of the class.
func span(class *rt.Class, array *jcollect.Array, offset, count int32) []byte {
	jtext.CheckSpan(class, offset, count, array.Len())
	return array.Like(array.Items[offset : offset+count]).Bytes()
}
