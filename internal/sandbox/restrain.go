package sandbox

import "github.com/rowsmith/rowsmith/internal/lib/scratch"

// Restraint keeps the processes of a Dry host from changing anything, where the system has a way to.
type Restraint struct {
	// Temp is the one folder that they may write in.
	Temp *scratch.Claim
	net  bool
}

// Restraint returns nil unless the host is Dry and [CanRestrain]. The caller closes it.
func (h *Host) Restraint() (*Restraint, error) {
	if !h.Dry || !CanRestrain() {
		return nil, nil
	}
	temp, err := scratch.Folder()
	if err != nil {
		return nil, err
	}
	return &Restraint{temp, h.Grants&Net != 0}, nil
}

// Start calls start, whose processes can then write no file outside Temp, and without Net make no TCP connection.
// r may be nil.
func (r *Restraint) Start(start func() error) error {
	if r == nil {
		return start()
	}
	return r.start(start)
}

// Close removes Temp. r may be nil.
func (r *Restraint) Close() {
	if r != nil {
		r.Temp.Close()
	}
}
