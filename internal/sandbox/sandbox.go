// Package sandbox is all that a script can see of the world outside its row.
package sandbox

import "time"

// Host is the world of one run. Workers share it, so it is never changed once the run starts.
type Host struct {
	// Params holds the run's parameters.
	Params map[string]string
	// Zone is the flow's time zone, never the machine's.
	Zone *time.Location
	// Locale is the flow's locale as a language tag, never the machine's.
	Locale string
	// Now reads the clock.
	Now func() time.Time
	// Folder is where relative paths start, and all that scripts can reach without Files. "" is the working folder.
	Folder string
	Policy
	// Dry lets scripts read files, but change none, start no process and look up no name.
	Dry bool
	// Outside, unless it is nil, is asked before a script uses a file, a process or the network, and gives the error.
	Outside func() error
}

// Policy is what the user of a run, and never its flow file, decides about scripts.
type Policy struct {
	Grants Grant
	// LogLevel is the most detailed level that is shown, for the languages whose logs have levels.
	LogLevel Level
}

// ParsePolicy returns the Policy that the names of grants and of a log level stand for.
func ParsePolicy(grants []string, level string) (p Policy, err error) {
	if p.Grants, err = parseGrants(grants); err == nil {
		p.LogLevel, err = parseLevel(level)
	}
	return p, err
}

// New returns the default world: no parameters or grants, UTC, en-US, the real clock and the working folder.
func New() *Host {
	return &Host{Zone: time.UTC, Locale: "en-US", Now: time.Now}
}
