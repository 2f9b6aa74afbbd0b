//! twixt's panel, which Tab shows and hides.

use bevy::input::common_conditions::input_toggle_active;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use bevy_twixt::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.add_systems(EguiPrimaryContextPass, show.run_if(input_toggle_active(false, KeyCode::Tab)));
}

fn show(mut contexts: EguiContexts, mut tweens: ResMut<Tweens>) -> Result {
    let window = egui::Window::new("twixt").default_width(600.0);
    window.show(contexts.ctx_mut()?, |ui| twixt_egui::inspector(ui, &mut tweens));
    Ok(())
}
