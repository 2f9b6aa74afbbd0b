//! One animation as bars under a playhead.

use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};
use twixt::{AnimInfo, Span, lerp, secs};

/// A longer timeline shows only its first tracks.
const MOST_BARS: usize = 500;
const MOST_LANES: usize = 8;

/// Draws it, and gives the time that the user has dragged to.
pub fn show(ui: &mut Ui, info: &AnimInfo, height: f32) -> Option<Span> {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(120.0), height), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, format!("Timeline of {:?}", info.id)));
    let (painter, visuals, tracks) =
        (ui.painter_at(area), ui.visuals(), &info.tracks[..info.tracks.len().min(MOST_BARS)]);
    let ends = tracks.iter().map(|track| track.span.end).chain([info.pass.end]).filter(|&end| end < Span::MAX);
    let end = ends.max().unwrap_or(info.playhead + secs(1.0)).max(info.playhead).max(Span::from_flicks(1));
    let x = |time: Span| area.left() + area.width() * (time.as_secs_f64() / end.as_secs_f64()).min(1.0) as f32;

    // Each bar takes the first lane that is free.
    let mut free_from: Vec<Span> = Vec::new();
    let lanes = tracks.iter().enumerate().map(|(index, track)| {
        let lane = free_from.iter().position(|&free| free <= track.span.start).unwrap_or(free_from.len());
        let lane = if lane < MOST_LANES { lane } else { index % MOST_LANES };
        free_from.resize(free_from.len().max(lane + 1), Span::ZERO);
        free_from[lane] = track.span.end;
        lane
    });
    let lanes: Vec<usize> = lanes.collect();
    let (lane_height, font) = (height / free_from.len().max(2) as f32, FontId::proportional(11.0));

    painter.rect_filled(area, 3.0, visuals.extreme_bg_color);
    let mut hovered = None;
    for (track, lane) in tracks.iter().zip(lanes) {
        let (left, top) = (x(track.span.start), area.top() + lane as f32 * lane_height);
        let bar =
            Rect::from_min_max(pos2(left, top), pos2(x(track.span.end).max(left + 3.0), top + lane_height)).shrink(0.5);
        let fill = if track.silenced.is_some() { visuals.widgets.inactive.bg_fill } else { visuals.selection.bg_fill };
        painter.rect_filled(bar, 2.0, fill);
        if lane_height >= 10.0 {
            let ink = visuals.strong_text_color();
            painter.with_clip_rect(bar).text(
                bar.left_center() + vec2(3.0, 0.0),
                Align2::LEFT_CENTER,
                &track.path,
                font.clone(),
                ink,
            );
        }
        hovered = hovered.or(response.hover_pos().filter(|&pointer| bar.contains(pointer)).map(|_| track));
    }
    for (name, time) in info.labels.iter().take(MOST_BARS) {
        painter.vline(x(*time), area.y_range(), Stroke::new(1.0, visuals.weak_text_color()));
        painter.text(
            pos2(x(*time) - 3.0, area.bottom()),
            Align2::RIGHT_BOTTOM,
            name,
            font.clone(),
            visuals.text_color(),
        );
    }
    painter.vline(x(info.playhead), area.y_range(), Stroke::new(2.0, visuals.warn_fg_color));

    let pointer = response.interact_pointer_pos();
    if let Some(track) = hovered {
        response.on_hover_text_at_pointer(format!("{}: {} to {}", track.path, track.span.start, track.span.end));
    }
    // Just short of the end, where an animation would complete and be freed.
    pointer.map(|pointer| {
        lerp(Span::ZERO, end - Span::from_flicks(1), ((pointer.x - area.left()) / area.width()).clamp(0.0, 1.0))
    })
}
