// Package docs has only tests, which hold the pages about the code to the code.
package docs

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// An excerpt is a block of code under a link to its file. A line with only "…" stands for a gap.
var excerpt = regexp.MustCompile("(?s)\\]\\((\\.\\./[^)]+)\\)\n\n```\\w+\n(.*?)```")

func withoutSpace(code string) string { return strings.Join(strings.Fields(code), " ") }

func TestEachExcerptIsInItsFile(t *testing.T) {
	for _, page := range []string{"tour.md", "server.md"} {
		text := read(t, page)
		excerpts := excerpt.FindAllStringSubmatch(text, -1)
		if blocks := strings.Count(text, "```go") + strings.Count(text, "```sql"); len(excerpts) != blocks {
			t.Errorf("%s has %d blocks of code, but %d name their file", page, blocks, len(excerpts))
		}
		for _, found := range excerpts {
			path, rest := found[1], withoutSpace(read(t, found[1]))
			for part := range strings.SplitSeq(found[2], "…") {
				var isThere bool
				if _, rest, isThere = strings.Cut(rest, withoutSpace(part)); !isThere {
					t.Errorf("%s quotes what %s does not have there:\n%s", page, path, part)
					break
				}
			}
		}
	}
}

var pathInRepository = regexp.MustCompile("`((?:cmd|e2e|engine|examples|internal|protocol|room|scripts|server|web)/[\\w./-]+)`")

func TestEachPathThatIsNamedExists(t *testing.T) {
	for _, page := range []string{"tour.md", "architecture.md"} {
		for _, found := range pathInRepository.FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat("../" + found[1]); err != nil && !strings.Contains(found[1], "NAME") {
				t.Errorf("%s names %s, which is not there", page, found[1])
			}
		}
	}
}
