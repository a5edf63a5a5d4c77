package plan

import (
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/step"
)

// NewEnv returns what a flow's scripts are compiled in: their world, and the function files.
func NewEnv(f *flow.Flow, policy sandbox.Policy) (step.Env, error) { return newEnv(f, policy, nil) }

func newEnv(f *flow.Flow, policy sandbox.Policy, tentative *attempt) (env step.Env, err error) {
	env.Flow = f
	if env.Host, err = newHost(f, policy); err != nil {
		return env, err
	}
	if tentative != nil {
		env.Tentative, env.Host.Outside = true, tentative.refuse
	}
	err = env.LoadFunctions()
	return env, err
}

func newHost(f *flow.Flow, policy sandbox.Policy) (*sandbox.Host, error) {
	host := sandbox.New()
	host.Params, host.Folder, host.Policy = f.Params, f.Dir, policy
	if name := f.Timezone; name.Value != "" {
		zone, err := date.LoadZone(name.Value)
		switch {
		case err != nil:
		case zone.Fixed():
			host.Zone = time.FixedZone(zone.Name(), int(zone.Offset(0)))
		default:
			host.Zone, err = time.LoadLocation(zone.Name())
		}
		if err != nil {
			return nil, diag.At(name.At, err).Hint("give a name such as Europe/Paris, or an offset such as +01:00")
		}
	}
	if tag := f.Locale; tag.Value != "" {
		l, err := locale.Parse(tag.Value)
		if err == nil {
			_, err = l.Numbers()
		}
		if err != nil {
			return nil, diag.At(tag.At, err)
		}
		host.Locale = l.Tag()
	}
	return host, nil
}
