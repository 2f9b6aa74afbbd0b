//! Prints the public items in a rustdoc JSON file, one on each line.

use public_api::tokens::Token;

/// The modules that a program can name.
const PUBLIC_MODULES: [&str; 5] = ["blit", "compat", "manual", "pico8", "prelude"];

/// An item as text, with no private module in any path, so that moving a sealed trait changes no line.
fn text_of(item: &public_api::PublicItem) -> String {
    let (mut text, mut is_ours) = (String::new(), false);
    let mut tokens = item.tokens().map(Token::text).peekable();
    while let Some(token) = tokens.next() {
        let is_module = token.starts_with(char::is_lowercase) && tokens.next_if_eq(&"::").is_some();
        if !(is_module && is_ours && !PUBLIC_MODULES.contains(&token)) {
            text.extend([token, if is_module { "::" } else { "" }]);
        }
        is_ours = is_module && (is_ours || token.ends_with("twixt"));
    }
    // How many private fields a tuple struct has is its own affair.
    let fields = text.rfind('(').filter(|&at| text[at..].chars().all(|c| "(_, )".contains(c)) && text.ends_with("_)"));
    fields.into_iter().for_each(|at| text.replace_range(at.., "(_)"));
    text
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a rustdoc JSON file")?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    // These three follow from private fields, and are not promised.
    let is_promised =
        |item: &String| !["Freeze for", "UnsafeUnpin for", "UnwindSafe for"].iter().any(|name| item.contains(name));
    api.items().map(text_of).filter(is_promised).for_each(|item| println!("{item}"));
    Ok(())
}
