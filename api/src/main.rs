//! Prints the public items in a rustdoc JSON file, one on each line.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a rustdoc JSON file")?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    // These three follow from private fields, and are not promised.
    let is_promised =
        |item: &String| !["Freeze for", "UnsafeUnpin for", "UnwindSafe for"].iter().any(|name| item.contains(name));
    api.items().map(ToString::to_string).filter(is_promised).for_each(|item| println!("{item}"));
    Ok(())
}
