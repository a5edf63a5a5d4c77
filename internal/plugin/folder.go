// Package plugin runs a plug-in as a step. A plug-in is a Java class or a program in the plug-in folder, and
// runs in a process of its own, which gets rows in batches over a pipe.
package plugin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/plugin/jvm"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

// DefaultFolder is the name of the plug-in folder that is beside a flow.
const DefaultFolder = "plugins"

// SharedFolder is beside the plug-in folder. HGrid247 keeps its own library there.
const SharedFolder = "libCommon"

// Plugin is a class in a jar, or a program.
type Plugin struct {
	// Name is what a step calls it, and Path is its jar or its program.
	Name, Path string
	class      *jvm.Plugin
}

// folder is the files of a plug-in folder.
type folder struct {
	path         string
	programs     []Plugin
	jars, shared []string
}

func readFolder(path string) (*folder, error) {
	entries, err := os.ReadDir(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.WithHint(fmt.Errorf("there is no plug-in folder %s", path), "make it, or name another with --plugins DIR")
	} else if err != nil {
		return nil, err
	}
	f := &folder{path: path, jars: jarsUnder(path), shared: jarsUnder(filepath.Join(path, "..", SharedFolder))}
	for _, entry := range entries {
		file := filepath.Join(path, entry.Name())
		if name, ok := programName(file); ok {
			f.programs = append(f.programs, Plugin{Name: name, Path: file})
		}
	}
	return f, nil
}

func isJar(path string) bool { return strings.EqualFold(filepath.Ext(path), ".jar") }

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

func jarsUnder(folder string) (jars []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case isHidden(path):
		case entry.IsDir():
			jars = append(jars, jarsUnder(path)...)
		case isJar(path):
			jars = append(jars, path)
		}
	}
	return jars
}

func programName(path string) (name string, ok bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || isJar(path) || isHidden(path) {
		return "", false
	}
	name, ok = strings.CutSuffix(info.Name(), ".exe")
	return name, ok && runtime.GOOS == "windows" || info.Mode()&0o111 != 0
}

// List returns the plug-ins of a folder. It runs none of them, and needs no Java.
func List(path string) ([]Plugin, error) {
	f, err := readFolder(path)
	if err != nil {
		return nil, err
	}
	jars, err := jvm.Open(f.jars, f.shared)
	if err != nil {
		return nil, err
	}
	defer jars.Close()
	return f.list(jars)
}

func (f *folder) list(jars *jvm.Jars) (plugins []Plugin, _ error) {
	classes, err := jars.List()
	for _, class := range classes {
		plugins = append(plugins, Plugin{Name: class.Class, Path: class.Jar})
	}
	return append(plugins, f.programs...), err
}

// Find returns the plug-in of that name, if all that can be known without running it is in order.
func Find(path, name string) (*Plugin, error) {
	f, err := readFolder(path)
	if err != nil {
		return nil, fmt.Errorf("there is no plug-in %s: %w", diag.Quote(name), err)
	}
	for _, program := range f.programs {
		if program.Name == name {
			return &program, nil
		}
	}
	jars, err := jvm.Open(f.jars, f.shared)
	if err != nil {
		return nil, err
	}
	defer jars.Close()
	class, err := jars.Find(name)
	if errors.Is(err, jvm.ErrNoClass) {
		return nil, f.missing(name, jars)
	} else if err != nil {
		return nil, err
	}
	_, err = class.Java()
	return &Plugin{Name: class.Class, Path: class.Jar, class: class}, err
}

func (f *folder) missing(name string, jars *jvm.Jars) error {
	if info, err := os.Stat(filepath.Join(f.path, name)); err == nil && info.Mode().IsRegular() && !isJar(name) {
		return fmt.Errorf("%s is not executable", filepath.Join(f.path, name))
	}
	plugins, err := f.list(jars)
	if err != nil {
		return err
	}
	var names []string
	near := ""
	for _, p := range plugins {
		// The package may be wrong or left out.
		if names = append(names, p.Name); strings.EqualFold(filepath.Ext("."+p.Name), filepath.Ext("."+name)) {
			near = fmt.Sprintf("; did you mean %q?", p.Name)
		}
	}
	if near == "" {
		near = diag.DidYouMean(name, names)
	}
	return diag.WithHint(fmt.Errorf("there is no plug-in %s in %s%s", diag.Quote(name), f.path, near),
		"`rowsmith plugins list --plugins %s` shows those that are there", f.path)
}

// command returns the program and the arguments that serve the plug-in.
func (p *Plugin) command(host *sandbox.Host) (program string, args []string, err error) {
	if p.class == nil {
		program, err = filepath.Abs(p.Path)
		return program, nil, err
	}
	if program, err = p.class.Java(); err == nil {
		args, err = p.class.Arguments(host)
	}
	return program, args, err
}
