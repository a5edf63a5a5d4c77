// Package safety has only tests. They run the whole program as a child process and do their worst to it: signals, a full
// disk, closed pipes, lost connections, and scripts and inputs that pass its limits. They need Linux, and are left out
// under the race detector, whose own memory no cap leaves room for.
//
// The moments of the mishaps follow from -seed. -rounds repeats them, for a longer search.
package safety
