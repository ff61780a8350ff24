// Package conformance has only tests. They compare this module with figures that
// others published: a few stated here, and the tables in ../shared/published
// beside the checkout, where that folder exists.
package conformance
