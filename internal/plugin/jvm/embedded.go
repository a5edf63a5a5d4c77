package jvm

import (
	"context"
	_ "embed"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/rowsmith/rowsmith/internal/output"
)

// Both jars are built from java/ by `go test ./internal/plugin/jvm -update`.
var (
	// SDK is the jar that plug-ins are compiled against.
	//go:embed sdk.jar
	SDK string
	//go:embed host.jar
	hostJar string
)

// unpack returns the path of a file that holds a jar. It is kept in the user's cache, so that a run that is
// killed leaves nothing more behind than any other.
func unpack(jar string) (path string, err error) {
	name := fmt.Sprintf("%08x.jar", crc32.ChecksumIEEE([]byte(jar)))
	folders := []string{filepath.Join(os.TempDir(), fmt.Sprintf("rowsmith-%d", os.Getuid()))}
	if cache, err := os.UserCacheDir(); err == nil {
		folders = []string{filepath.Join(cache, "rowsmith"), folders[0]}
	}
	for _, folder := range folders {
		path = filepath.Join(folder, name)
		if err = keep(path, jar); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("rowsmith's own jar can't be unpacked: %w", err)
}

func keep(path, content string) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	// Only its owner can do this, so nobody else can have the folder ready with a jar of their own.
	if err := os.Chmod(folder, 0o700); err != nil {
		return err
	}
	if kept, _ := os.ReadFile(path); string(kept) == content {
		return nil
	}
	return output.WriteFile(context.Background(), path, []byte(content))
}
