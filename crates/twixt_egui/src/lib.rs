#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod bars;
mod filter;

use egui::{Align, Button, CollapsingHeader, DragValue, Label, Layout, RichText, ScrollArea, TextEdit, Ui, vec2};
use filter::Filter;
use twixt::{AnimInfo, Animator, Clock, Span, Status, Timed, Waiting, frames};

/// How many endings the panel asks for, and shows.
const ENDINGS: usize = 100;
/// The width of a row's name and controls.
const CONTROLS: f32 = 250.0;

/// What the panel keeps in egui's memory.
#[derive(Clone, Default)]
struct Panel {
    filter: Filter,
    /// Clocks that were stepped, each with the animator's time then. They are paused again once that has moved.
    stepping: Vec<(Clock, Span)>,
}

/// Shows what `anim` is running, and lets the user control it. Call it every frame.
pub fn inspector<W>(ui: &mut Ui, anim: &mut Animator<W>) {
    let id = ui.id().with("twixt");
    let now = anim.now();
    let mut panel: Panel = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    for (clock, _) in panel.stepping.extract_if(.., |&mut (_, then)| then != now) {
        anim.set_paused(clock, true);
    }

    CollapsingHeader::new("Clocks").default_open(true).show(ui, |ui| {
        let all: Vec<Clock> = anim.clocks().filter(|&clock| clock != Clock::ROOT).collect();
        let height = ui.spacing().interact_size.y;
        ScrollArea::vertical().id_salt("clocks").max_height(4.0 * height).show_rows(
            ui,
            height,
            all.len(),
            |ui, rows| {
                all[rows].iter().for_each(|&clock| _ = ui.horizontal(|ui| clock_row(ui, anim, clock, &mut panel)));
            },
        );
    });
    CollapsingHeader::new("Recent endings").show(ui, |ui| endings(ui, anim));
    ui.separator();
    animations(ui, anim, &mut panel.filter);

    ui.data_mut(|data| data.insert_temp(id, panel));
    ui.ctx().request_repaint();
}

fn speed<W>(ui: &mut Ui, anim: &mut Animator<W>, target: impl Timed + Copy) {
    let mut speed = anim.speed(target).unwrap_or(1.0);
    if ui.add(DragValue::new(&mut speed).range(0.0..=10_000.0).speed(0.01).fixed_decimals(2).suffix("×")).changed() {
        anim.set_speed(target, speed);
    }
}

fn clock_row<W>(ui: &mut Ui, anim: &mut Animator<W>, clock: Clock, panel: &mut Panel) {
    let is_paused = anim.is_paused(clock);
    if ui.button(if is_paused { "Resume clock" } else { "Pause clock" }).clicked() {
        anim.set_paused(clock, !is_paused);
    }
    if ui.button("Step clock").on_hover_text("Run for one update, and pause").clicked() {
        anim.set_paused(clock, false);
        panel.stepping.push((clock, anim.now()));
    }
    speed(ui, anim, clock);
    ui.label(format!("{clock:?}"));
}

fn endings<W>(ui: &mut Ui, anim: &mut Animator<W>) {
    if anim.endings().next().is_none() && ui.button("Keep a history").clicked() {
        anim.keep_history(ENDINGS);
    }
    ScrollArea::vertical().id_salt("endings").max_height(80.0).show(ui, |ui| {
        anim.endings().take(ENDINGS).for_each(|ending| _ = ui.label(ending.to_string()));
    });
}

fn animations<W>(ui: &mut Ui, anim: &mut Animator<W>, filter: &mut Filter) {
    let counted = ui.horizontal(|ui| {
        ui.add(TextEdit::singleline(&mut filter.text).hint_text("Filter"));
        let (shown, total) = filter.scan(anim.inspect());
        ui.label(format!("{shown} of {total} animations"));
        shown
    });
    let height = 2.0 * (ui.spacing().interact_size.y + ui.spacing().item_spacing.y);
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, counted.inner, |ui, rows| {
        for info in filter.rows(anim.inspect(), rows) {
            ui.push_id(info.id, |ui| ui.horizontal(|ui| row(ui, anim, &info, height)));
        }
    });
}

fn row<W>(ui: &mut Ui, anim: &mut Animator<W>, info: &AnimInfo, height: f32) {
    let &AnimInfo { id, kind, status, clock, .. } = info;
    ui.allocate_ui_with_layout(vec2(CONTROLS, height), Layout::top_down(Align::Min), |ui| {
        ui.set_min_size(vec2(CONTROLS, height));
        let group = info.group.as_ref().map(|group| format!(" in {group}")).unwrap_or_default();
        let tag = info.tag.as_ref().map(|tag| format!(" \"{tag}\"")).unwrap_or_default();
        let title = match (info.waiting, &info.queue) {
            (Some(Waiting::Queue), Some(queue)) => format!("{id:?} {kind}{tag} waits in the queue {queue}"),
            (Some(waiting), _) => format!("{id:?} {kind}{tag} {waiting}"),
            (None, _) => format!("{id:?} {kind}{tag}{group} on {clock:?}"),
        };
        let title = ui.add(Label::new(RichText::new(title).strong()).truncate());
        if let Some(place) = info.played_at {
            title.on_hover_text(format!("Played at {place}"));
        }
        ui.horizontal(|ui| {
            let (verb, control): (&str, fn(&mut Animator<W>, _) -> bool) = match status {
                Status::Running => ("Pause", Animator::pause),
                Status::Paused => ("Resume", Animator::resume),
                _ => ("Restart", Animator::restart),
            };
            _ = ui.add(Button::new(verb).min_size(vec2(56.0, 0.0))).clicked() && control(anim, id);
            if ui.button("Step").on_hover_text("Pause, and go on by one frame").clicked() {
                anim.pause(id);
                anim.advance(id, frames(1));
            }
            speed(ui, anim, id);
            ui.label(format!("{:.0}%", info.progress * 100.0));
        });
    });
    if let Some(time) = bars::show(ui, info, height) {
        _ = anim.seek(id, time) && anim.pause(id);
    }
}
