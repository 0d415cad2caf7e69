//go:build unix

package datadir

import (
	"os"
	"syscall"
)

// giveToOwnerOf is for what root makes in the directory of a server that runs as another user.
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
