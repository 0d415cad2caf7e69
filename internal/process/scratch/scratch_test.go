package scratch

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyWhatAKilledProgramLeftIsRemoved(t *testing.T) {
	parent := t.TempDir()
	inUse, _ := New(parent)
	defer inUse.Remove()
	killed, _ := New(parent)
	killed.lock.Close() // as the system does for a program that has died
	partialFile, backup := filepath.Join(parent, prefix+"123"), filepath.Join(parent, "tttd-2027.db")
	for _, path := range []string{partialFile, backup, filepath.Join(killed.Path, "copy.db")} {
		os.WriteFile(path, nil, 0o600)
	}

	next, err := New(parent)
	if err != nil {
		t.Fatal(err)
	}
	next.Remove()
	for path, stays := range map[string]bool{inUse.Path: true, backup: true, killed.Path: false, partialFile: false, next.Path: false} {
		if _, err := os.Stat(path); (err == nil) != stays {
			t.Errorf("%s: got %v, want it to stay: %v", path, err, stays)
		}
	}
}
