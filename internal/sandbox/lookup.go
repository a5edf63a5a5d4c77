package sandbox

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"
)

func (h *Host) mayLookUp() error {
	if h.Outside != nil {
		return h.Outside()
	}
	if err := h.Need(Net, "looking up a host"); err != nil || !h.Dry {
		return err
	}
	return ErrDry
}

// AddressOf returns an address of a host, IPv4 if it has one.
func (h *Host) AddressOf(ctx context.Context, host string) (netip.Addr, error) {
	if err := h.mayLookUp(); err != nil {
		return netip.Addr{}, err
	}
	all, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil {
		return netip.Addr{}, err
	}
	first := slices.IndexFunc(all, func(a netip.Addr) bool { return a.Unmap().Is4() })
	return all[max(first, 0)].Unmap(), nil
}

// NameOf returns the name of the host at an address.
func (h *Host) NameOf(ctx context.Context, address netip.Addr) (string, error) {
	if err := h.mayLookUp(); err != nil {
		return "", err
	}
	names, err := net.DefaultResolver.LookupAddr(ctx, address.String())
	if len(names) == 0 {
		return "", err
	}
	return strings.TrimSuffix(names[0], "."), nil
}
