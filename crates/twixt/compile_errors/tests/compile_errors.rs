//! Common mistakes give errors that point at the user's own line. `TRYBUILD=overwrite` records new ones.

#[test]
fn mistakes_are_explained() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
