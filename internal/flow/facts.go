package flow

import (
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
)

// learn gives ${now:..} or ${host:..}, and adds it to the facts.
func (p *params) learn(name string) (value string, err error) {
	if kind, detail, _ := strings.Cut(name, ":"); kind == "now" {
		value, err = p.clock.text(detail)
	} else {
		value, err = hostFact(detail)
	}
	if p.facts == nil {
		p.facts = map[string]string{}
	}
	p.facts[name] = value
	return value, err
}

// clock gives ${now:PATTERN}. It is read once, so that all of a flow's values agree.
type clock struct {
	// zone gives the flow's, if it names one.
	zone     func() (string, error)
	millis   int64
	settings datefmt.Settings
}

func (c *clock) text(pattern string) (string, error) {
	format, err := datefmt.CompileSimple(pattern)
	if err != nil {
		return "", fmt.Errorf("%s is not a pattern for dates: %w", diag.Quote(pattern), err)
	}
	if c.settings.Zone == nil {
		if err := c.read(); err != nil {
			return "", err
		}
	}
	text, err := format.Append(nil, c.millis, &c.settings)
	return string(text), err
}

func (c *clock) read() (err error) {
	rules := date.UTC
	if c.zone != nil {
		name, err := c.zone()
		if err == nil {
			rules, err = date.LoadZone(name)
		}
		if err != nil {
			return err
		}
	}
	c.millis, c.settings.Zone = time.Now().UnixMilli(), calendar.ZoneOf(rules)
	c.settings.Names, err = datenames.For(locale.Default)
	return err
}

// hostFact gives ${host:name}, ${host:address} or ${host:pid}. It asks only the machine itself.
func hostFact(fact string) (string, error) {
	switch fact {
	case "name":
		return os.Hostname()
	case "pid":
		return strconv.Itoa(os.Getpid()), nil
	case "address":
		addresses, err := net.InterfaceAddrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && !network.IP.IsLoopback() {
				return network.IP.String(), nil
			}
		}
		return "127.0.0.1", err
	}
	return "", fmt.Errorf("host has name, address and pid, but not %s", diag.Quote(fact))
}
