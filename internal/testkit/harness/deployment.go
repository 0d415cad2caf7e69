//go:build unix

package harness

import (
	"database/sql"
	"slices"
	"strings"
	"testing"

	"tttd/internal/testkit/pgtest"
)

// A Deployment is either one server or two nodes of a cluster, so that one test can run on both. A
// test acts at the embedded Server, and looks for the effects at Other.
type Deployment struct {
	Server
	// Other is the second node of a cluster, or else the same server again.
	Other Server
	// DB is a direct connection to the database. It is read-only on SQLite.
	DB        *sql.DB
	IsCluster bool
}

// OnSQLite runs a test, in parallel with others, on one server on fake time.
func OnSQLite(t *testing.T, test func(Deployment)) {
	t.Parallel()
	OnFakeTime(t, func(s Server) {
		db := Must(sql.Open("sqlite", "file:"+s.DatabasePath()+"?mode=ro"))
		defer db.Close()
		test(Deployment{s, s, db, false})
	})
}

// OnSQLiteAndCluster runs a test twice, in parallel with others: as [OnSQLite] does, and on two
// nodes on PostgreSQL and real time. It is for behaviour that must cross nodes.
func OnSQLiteAndCluster(t *testing.T, test func(Deployment)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) { OnSQLite(t, test) })
	t.Run("cluster", func(t *testing.T) {
		url := pgtest.Database(t)
		nodes, db := StartNodesOn(t, url, 2), Must(sql.Open("pgx", url))
		defer db.Close()
		test(Deployment{nodes[1], nodes[0], db, true})
	})
}

// TablesWith returns the sorted names of the tables that hold a text in any column.
func (d Deployment) TablesWith(text string) (found []string) {
	listTables := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if d.IsCluster {
		listTables = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	}
	for _, table := range strings.Fields(DumpRows(d.DB, listTables)) {
		if strings.Contains(DumpRows(d.DB, `SELECT * FROM `+table), text) {
			found = append(found, table)
		}
	}
	slices.Sort(found)
	return found
}
