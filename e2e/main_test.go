// Package e2e tests whole servers, with one file for each feature. To write a test, see package
// [tttd/internal/testkit/harness]. The files named system_* need the build tag "system", as they
// kill real processes or run other programs. The tests of the browser client are in the
// directories pages (without a browser) and browser (with one).
package e2e

import (
	"os"
	"testing"

	"tttd/internal/testkit/harness"
)

func TestMain(m *testing.M) {
	if style := os.Getenv(engineStyle); style != "" {
		playAsGomocupEngine(style)
		return
	}
	harness.Main(m)
}
