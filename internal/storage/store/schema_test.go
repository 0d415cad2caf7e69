package store

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite schema.txt")

func TestTheListingOfTheSchemaIsUpToDate(t *testing.T) {
	s := must(OpenMemory(t.Context(), quiet))
	defer s.Close()
	const lineOfEach = `SELECT line FROM (
		SELECT name AS owner, -1 AS place, char(10) || name AS line FROM sqlite_schema WHERE type = 'table'
		UNION ALL SELECT t.name, c.cid, format('  %-14s%s%s', c.name, c.type, iif(c.pk, ', key', iif(c."notnull", '', ', may be NULL')))
			FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
		UNION ALL SELECT tbl_name, 1000, '  ' || sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL
	) WHERE owner NOT IN ('tttd_migrations', 'sqlite_sequence') ORDER BY owner, place, line`
	lines := must(read(t.Context(), s.database, scanValue[string], lineOfEach))
	listing := "The tables that the migrations lead to. `make generate` writes this file.\n" + strings.Join(lines, "\n") + "\n"
	if *update {
		is(t, os.WriteFile("schema.txt", []byte(listing), 0o644), nil)
	}
	if string(must(os.ReadFile("schema.txt"))) != listing {
		t.Error("schema.txt is out of date; run make generate")
	}
}
