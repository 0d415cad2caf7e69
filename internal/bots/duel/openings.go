package duel

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"tttd/engine"
	"tttd/protocol"
)

const largestFile = 1 << 20

var (
	lineEnd = regexp.MustCompile(`\r\n|\r|\n`)
	// A comment's # needs a space after it, or the end of the line, so that a spreadsheet's #N/A is
	// not taken for a comment.
	comment = regexp.MustCompile(`#+(\s.*)?$`)
	// dashes restores the minus signs that a word processor has turned into dashes.
	dashes = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‐", "-")
)

// ReadOpenings reads a file with one opening on each line, as cells' names (h8 i9) or as Gomocup's
// offsets from the centre (0,0 1,-1). A # and a space start a comment. The rules must have their
// size filled in. It fails at the first bad line, or if the file has no opening or is over 1 MiB.
func ReadOpenings(file io.Reader, rules engine.Rules) (openings []engine.Position, err error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, encodings.BOMOverride(transform.Nop)), largestFile+1))
	if err != nil {
		return nil, err
	}
	if len(text) > largestFile {
		return nil, errors.New("it is larger than 1 MiB")
	}
	for index, line := range lineEnd.Split(norm.NFKC.String(string(text)), -1) {
		line = comment.ReplaceAllString(line, "")
		words := strings.FieldsFunc(dashes.Replace(line), isSeparator)
		if len(words) == 0 {
			continue
		}
		p, err := readOpening(words, rules)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", index+1, err)
		}
		openings = append(openings, p)
	}
	if len(openings) == 0 {
		return nil, errors.New("it has no opening")
	}
	return openings, nil
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(`,;|"'“”()[]`, r)
}

func readOpening(words []string, rules engine.Rules) (engine.Position, error) {
	line := strings.Join(words, " ")
	if strings.ContainsFunc(line, unicode.IsLetter) {
		return protocol.Moves{Names: line}.Play(rules)
	}
	var offsets, cells []int
	for _, word := range words {
		offset, err := strconv.ParseInt(word, 10, 16)
		if err != nil {
			return engine.Position{}, fmt.Errorf("%.20q is neither a cell's name, such as h8, nor an offset, such as -2", word)
		}
		offsets = append(offsets, int(offset))
	}
	if len(offsets)%2 != 0 {
		return engine.Position{}, fmt.Errorf("it has %d offsets, and a move takes two", len(offsets))
	}
	for move := range slices.Chunk(offsets, 2) {
		x, y := rules.Width/2+move[0], rules.Height/2+move[1]
		if x < 0 || x >= rules.Width || y < 0 || y >= rules.Height {
			return engine.Position{}, fmt.Errorf("%d,%d is off a board of %d×%d", move[0], move[1], rules.Width, rules.Height)
		}
		cells = append(cells, y*rules.Width+x)
	}
	return protocol.Moves{Cells: cells}.Play(rules)
}
