//go:build unix

package datadir

import (
	"os"
	"syscall"
)

// giveToOwnerOf makes the owner of dir the owner of some files, if this process is root. Otherwise
// a server that runs as another user could not open the files that root has made.
func giveToOwnerOf(dir string, paths ...string) error {
	info, err := os.Stat(dir)
	if err != nil || os.Geteuid() != 0 {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	for _, path := range paths {
		if err := os.Lchown(path, int(owner.Uid), int(owner.Gid)); err != nil {
			return err
		}
	}
	return nil
}
