package web_test

import (
	"fmt"

	"tttd/web"
)

func ExampleSite_Say() {
	fmt.Println(web.Embedded().Say("en", "tournament.champion", "Ana"))
	// Output: Ana is the champion
}
