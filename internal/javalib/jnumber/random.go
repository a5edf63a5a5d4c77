package jnumber

import (
	cryptorand "crypto/rand"
	"math"
	"math/rand/v2"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// Random is a java.util.Random or one of its subclasses. Given a seed, it yields what Java's does.
type Random struct {
	class    *rt.Class
	seed     int64
	spare    float64 // the second of a pair of Gaussians
	hasSpare bool
}

var (
	// RandomClass is java.util.Random.
	RandomClass       = rt.ClassFor[*Random]("java.util.Random")
	secureRandomClass = rt.NewClass("java.security.SecureRandom", RandomClass)
	threadRandomClass = rt.NewClass("java.util.concurrent.ThreadLocalRandom", RandomClass)
)

// The linear congruential generator that Java specifies.
const (
	multiplier = 0x5DEECE66D
	increment  = 11
	seedMask   = 1<<48 - 1
)

// Class implements rt.Instance.
func (r *Random) Class() *rt.Class { return r.class }

func seeded(class *rt.Class, seed int64) *Random {
	return &Random{class: class, seed: (seed ^ multiplier) & seedMask}
}

func (r *Random) setSeed(seed int64) {
	if r.class == threadRandomClass {
		panic(rt.NewException(rt.UnsupportedOperation))
	}
	*r = *seeded(r.class, seed)
}

// next returns up to 32 random bits.
func (r *Random) next(n int) int32 {
	if r.class == secureRandomClass {
		var b [4]byte
		_, _ = cryptorand.Read(b[:]) // it never fails
		return int32((uint32(b[0])<<24 | uint32(b[1])<<16 | uint32(b[2])<<8 | uint32(b[3])) >> (32 - n))
	}
	r.seed = (r.seed*multiplier + increment) & seedMask
	return int32(r.seed >> (48 - n))
}

func (r *Random) anyInt() int32 { return r.next(32) }

func (r *Random) anyLong() int64 {
	high := int64(r.next(32))
	return high<<32 + int64(r.next(32))
}

func (r *Random) double() float64 {
	high := int64(r.next(26))
	return float64(high<<27+int64(r.next(27))) / (1 << 53)
}

func (r *Random) float() float32 { return float32(r.next(24)) / (1 << 24) }

// IntBelow is nextInt(bound).
func (r *Random) IntBelow(bound int32) int32 {
	checkBound(bound > 0)
	if bound&(bound-1) == 0 {
		return int32(int64(bound) * int64(r.next(31)) >> 31)
	}
	for {
		if u := r.next(31); u-u%bound+(bound-1) >= 0 {
			return u % bound
		}
	}
}

func checkBound(ok bool) {
	if !ok {
		panic(rt.Errorf(rt.IllegalArgument, "bound must be positive"))
	}
}

func checkRange(ok bool) {
	if !ok {
		panic(rt.Errorf(rt.IllegalArgument, "bound must be greater than origin"))
	}
}

// between draws until a number falls evenly from origin up to bound.
func between[T word](draw func() T, greatest, origin, bound T) T {
	checkRange(origin < bound)
	size := bound - origin
	for {
		n := draw()
		switch half := n >> 1 & greatest; {
		case size&(size-1) == 0:
			return origin + n&(size-1)
		case size > 0 && half+(size-1)-half%size >= 0:
			return origin + half%size
		case size < 0 && n >= origin && n < bound:
			return n
		}
	}
}

func (r *Random) longBetween(origin, bound int64) int64 {
	return between(r.anyLong, math.MaxInt64, origin, bound)
}

func (r *Random) doubleBetween(origin, bound float64) float64 {
	checkRange(origin < bound && isFinite(bound-origin))
	return min(float64(r.double()*(bound-origin))+origin, math.Nextafter(bound, origin))
}

// gaussian is Marsaglia's polar method.
func (r *Random) gaussian() float64 {
	if r.hasSpare {
		r.hasSpare = false
		return r.spare
	}
	for {
		x := 2*r.double() - 1
		y := 2*r.double() - 1
		if s := float64(x*x) + float64(y*y); s < 1 && s != 0 {
			// Go's logarithm is nearer to StrictMath's than the correctly rounded one is.
			scale := math.Sqrt(-2 * math.Log(s) / s)
			r.spare, r.hasSpare = y*scale, true
			return x * scale
		}
	}
}

func (r *Random) fill(out []byte) {
	var n int32
	for i := range out {
		if i%4 == 0 {
			n = r.anyInt()
		}
		out[i], n = byte(n), n>>8
	}
}

func nextBytes(_ *rt.Env, r *Random, array *jcollect.Array) {
	out := make([]byte, array.Len())
	r.fill(out)
	copy(array.Elements(nil), jcollect.OfBytes(out).Elements(nil))
}

func unseeded(class *rt.Class) *rt.Impl {
	return rt.Fn0(func(*rt.Env) *Random { return seeded(class, rand.Int64()) }).Returns(class.Type())
}

func declareRandom(lib *rt.Library) {
	c := lib.Class(RandomClass)
	c.New("A generator that differs on every run.", unseeded(RandomClass)).Volatile()
	c.New("A generator that gives the same numbers as Java's for a seed.", rt.Pure1(func(seed int64) *Random { return seeded(RandomClass, seed) }))
	method := func(name, doc, args, want string, impls ...*rt.Impl) {
		c.Method(name, doc, impls...).Mutates().Example("new Random(42)."+name+"("+args+")", want)
	}
	method("nextInt", "Any int, or one below a bound and at least 0 or an origin.", "100", "30",
		rt.Pure1((*Random).anyInt), rt.Pure2((*Random).IntBelow),
		rt.Fn3(func(_ *rt.Env, r *Random, origin, bound int32) int32 {
			return between(r.anyInt, math.MaxInt32, origin, bound)
		}))
	method("nextLong", "Any long, or one below a bound and at least 0 or an origin.", "", "-5025562857975149833",
		rt.Pure1((*Random).anyLong),
		rt.Pure2(func(r *Random, bound int64) int64 { checkBound(bound > 0); return r.longBetween(0, bound) }),
		rt.Fn3(func(_ *rt.Env, r *Random, origin, bound int64) int64 { return r.longBetween(origin, bound) }))
	method("nextDouble", "A double below 1 or a bound, and at least 0 or an origin.", "", "0.7275636800328681",
		rt.Pure1((*Random).double),
		rt.Pure2(func(r *Random, bound float64) float64 { checkBound(bound > 0); return r.doubleBetween(0, bound) }),
		rt.Fn3(func(_ *rt.Env, r *Random, origin, bound float64) float64 { return r.doubleBetween(origin, bound) }))
	method("nextFloat", "A float from 0 up to 1.", "", "0.7275637", rt.Pure1((*Random).float))
	method("nextBoolean", "True or false, evenly.", "", "true", rt.Pure1(func(r *Random) bool { return r.next(1) != 0 }))
	method("nextGaussian", "A normally distributed double, with mean 0 and deviation 1.", "", "1.1419053154730547", rt.Pure1((*Random).gaussian))
	c.Method("nextBytes", "Fills an array with random bytes.", rt.Proc2(nextBytes).Takes(1, jcollect.ByteArrayClass.Type())).Mutates().
		Example(`def b = new byte[3]; new Random(42).nextBytes(b); b`, "[53, -99, 65]")
	c.Method("setSeed", "Starts again from a seed.", rt.Proc2(func(_ *rt.Env, r *Random, seed int64) { r.setSeed(seed) })).Mutates().
		Example(`def r = new Random(); r.setSeed(42); r.nextInt(100)`, "30")
	declareRandomStreams(c)

	secure := lib.Class(secureRandomClass)
	secure.New("A generator that draws on the operating system's.", unseeded(secureRandomClass)).Volatile().
		Example(`new java.security.SecureRandom().nextInt(1)`, "0")
	secure.Static("getInstanceStrong", "A generator that draws on the operating system's.", unseeded(secureRandomClass)).Volatile()
	lib.Class(threadRandomClass).Static("current", "A generator that differs on every run.", unseeded(threadRandomClass)).Volatile().
		Example(`java.util.concurrent.ThreadLocalRandom.current().nextInt(5, 6)`, "5")
}
