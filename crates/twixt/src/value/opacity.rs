/// A colour whose alpha `prop!` can reach.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not one of Bevy's colours",
    note = "for another colour, name its alpha as a field or an index"
)]
pub trait Opacity: Copy {
    /// Its alpha.
    fn of(colour: &mut Self) -> &mut f32;
}
