//! Turns a save of format 1 or 2 into one of the present format. Nothing else knows of those.
//!
//! They have a `scene` where the present one has `playing`. Format 1 lacks `answers` and `ties`. Neither knows when an
//! animation was played, so all are taken as one plan, in which the latest to begin wins, as it did then.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;

use super::file::Contents;
use super::format::{
    self, Action, Anchor, Clock, Entry, Hook, Progress, Rate, Role, Row, Side, Standing, Status, TimerStyle, Trait,
    When, limited,
};
use super::motions::invalid;
use super::read::{Checked, check, outlines};
use super::registry::Subject;
use crate::Span;
use crate::animator::engine::place;
use crate::animator::stores::{Budget, Tally};
use crate::text_serde::Hash;
use crate::time::{NEVER, Pace, Playback, Turn};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    now: Span,
    last_id: u64,
    callback_limit: u32,
    #[serde(deserialize_with = "limited")]
    clocks: Vec<Clock>,
    /// In the order of their ids.
    #[serde(deserialize_with = "limited")]
    animations: Vec<Animation>,
    /// What was asked for after the last update, with the animation's id.
    #[serde(deserialize_with = "limited")]
    requests: Vec<(u64, Request)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Animation {
    id: u64,
    clock: u32,
    group: Option<Hash>,
    keep: bool,
    removed: bool,
    timer: Option<TimerStyle>,
    status: Status,
    /// Why a track last went quiet, which is how it ends if it has nothing left.
    loss: Option<Status>,
    reversed: bool,
    rate: Rate,
    /// At the moment `rate.since` ago.
    elapsed: Span,
    applied: Applied,
    /// Each before its descendants.
    #[serde(deserialize_with = "limited")]
    nodes: Vec<Node>,
}

/// The state that the nodes are in, which is behind the animation's own while it has requests.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Applied {
    elapsed: Span,
    reversed: bool,
    #[expect(dead_code, reason = "it follows from the requests")]
    ended: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Node {
    role: Role,
    descendants: u32,
    anchor: Anchor,
    offset: Span,
    timing: Playback,
    /// The passes that `complete` left an endless node with.
    cut_to: Option<u64>,
    /// A leaf with no `on_loop` counts all its passes as pass 0.
    progress: Progress,
    track: Option<Claim>,
    #[serde(deserialize_with = "limited")]
    hooks: Vec<Hook>,
}

/// A node with this takes the next of the file's tracks, and then one more for each shield.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claim {
    owns: bool,
    quiet: Option<Status>,
    /// A later sibling on its property, which laying the timeline out finds again.
    #[expect(dead_code, reason = "it must be read past")]
    covered_by: Option<u32>,
    /// The sibling that each is for, or 0 for none. Version 1 has `None` for that, which a list in TOML cannot.
    #[serde(deserialize_with = "limited")]
    shields: Vec<Option<u32>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Play,
    Hold,
    Pause,
    Resume,
    Seek(Span),
    SeekNode(u32),
    Reverse,
    Restart,
    Complete,
    End(Status),
    Silence(#[expect(dead_code, reason = "the node is marked `quiet` too")] u32),
    // From version 2.
    /// As `Play`, for a tween that is dropped if it has nothing to do.
    Follow,
    Advance(Span),
    Prefill,
    Hurry,
}

/// Owners and scripts.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ties {
    /// The id of an animation, for each of its owners.
    #[serde(deserialize_with = "limited")]
    owners: Vec<u64>,
    #[serde(deserialize_with = "limited")]
    scripts: Vec<Script>,
    #[expect(dead_code, reason = "a replay no longer compares properties")]
    #[serde(deserialize_with = "limited")]
    places: Vec<(u32, String)>,
}

/// A request is its ticket, a hash with its kind in the lowest two bits, and a hash of its property.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    id: u64,
    name: String,
    delay: Span,
    passes: Option<u32>,
    begun: u64,
    hurry: Option<Span>,
    #[serde(deserialize_with = "limited")]
    record: Vec<(u32, u32, u32, u8, Hash)>,
    #[serde(deserialize_with = "limited")]
    waiting: Vec<(u32, u32, u32, u64)>,
}

impl Script {
    fn import(self) -> format::Script {
        let Self { id, name, delay, passes, begun, hurry, record, waiting } = self;
        let (mut tally, others) = (Tally::default(), record.iter().filter(|entry| entry.3 == 0).count() as u32);
        let entry = |(ticket, hash, _, tag, bits): (_, u32, _, _, _)| {
            Entry::Answer(tally.add(ticket, hash as u8 % 4), tag, bits)
        };
        let record = record.into_iter().map(entry).collect();
        let waiting = waiting.into_iter().map(|(ticket, hash, _, id)| (ticket, hash as u8 % 4, id)).collect();
        let tally = (tally.answers, tally.ticket, Hash(tally.kinds));
        format::Script { id, name, delay, passes, begun, hurry, record, others, tally, waiting }
    }
}

/// Whether a save of this version has a [`Scene`], `answers`, and [`Ties`].
pub const fn has_parts(version: u32) -> [bool; 3] {
    [version < 3, version > 1, version == 2]
}

/// The file's tracks: those that are still to be taken, and those of nodes and of shields so far.
struct Tracks {
    rest: alloc::vec::IntoIter<Option<Box<Subject>>>,
    of_nodes: Vec<Option<Box<Subject>>>,
    shields: Vec<Option<Box<Subject>>>,
}

/// It leaves the tracks in `contents` in the order that the new scene takes them.
pub fn import(version: u32, old: Scene, ties: Ties, contents: &mut Contents) -> Checked<format::Scene> {
    // Format 1 kept a plugin's drive as the speed of `MAIN`.
    contents.has_driven_speed = version == 1;
    let rest = core::mem::take(&mut contents.tracks).into_iter();
    let mut tracks = Tracks { rest, of_nodes: Vec::new(), shields: Vec::new() };
    let (mut requests, mut applied) = (Vec::new(), Vec::new());
    applied.extend(old.animations.iter().map(|it| (it.applied.elapsed, it.applied.reversed, false, false)));
    for (id, request) in &old.requests {
        let index = old.animations.binary_search_by_key(id, |animation| animation.id);
        let index = index.map_err(|_| invalid("a request is for an animation that it does not hold"))?;
        requests.push(request.import(index as u32, &old.animations[index], &mut applied[index])?);
    }
    let place_of = |id: &u64| old.animations.binary_search_by_key(id, |it| it.id).map_or(u64::MAX, |at| at as u64);
    let (owners, scripts) =
        (ties.owners.iter().map(place_of).collect(), ties.scripts.into_iter().map(Script::import).collect());
    let mut animations = Vec::new();
    for (animation, (.., has_controls, follows)) in old.animations.into_iter().zip(applied) {
        animations.push(animation.import(has_controls, follows, &mut tracks)?);
    }
    let mut last_id = old.last_id.min(NEVER as u64);
    for _ in &tracks.shields {
        last_id += 1;
        animations.push(resting_part(last_id));
    }
    contents.tracks = tracks.of_nodes.into_iter().chain(tracks.shields).chain(tracks.rest).collect();
    // The old limit was for each animation alone.
    let (budget, now, clocks) = (old.callback_limit.max(Budget::default().size()), old.now, old.clocks);
    Ok(format::Scene {
        now,
        carried: Span::ZERO,
        last_id,
        budget,
        plays: 0,
        has_played: false,
        shake_scale: 1.0,
        clocks,
        animations,
        requests,
        owners,
        scripts,
    })
}

impl Request {
    /// `state` is the animation's elapsed time and direction after its requests so far, whether any of those is a
    /// control, and whether it only follows.
    fn import(
        &self,
        index: u32,
        animation: &Animation,
        state: &mut (Span, bool, bool, bool),
    ) -> Checked<format::Request> {
        let delay = Span(animation.nodes.first().map_or(0, |root| root.timing.delay));
        let (from, (elapsed, reversed, has_controls, follows)) = (state.0 - delay, state);
        let action = match *self {
            Self::Play | Self::Follow => Action::Start,
            Self::Seek(to) => Action::Seek(to - delay),
            Self::Advance(to) => Action::Advance(to.max(Span::ZERO) - delay),
            Self::SeekNode(node) => match animation.nodes.get(node as usize) {
                Some(Node { role: Role::Label(name), .. }) => Action::SeekLabel(*name),
                _ => return Err(invalid("a request is for a label that does not exist")),
            },
            Self::Restart => Action::Restart,
            Self::Complete => Action::Complete,
            Self::End(status) => Action::End(status),
            Self::Hurry => Action::Hurry,
            Self::Hold | Self::Pause | Self::Resume | Self::Reverse | Self::Silence(_) | Self::Prefill => {
                Action::Settle
            }
        };
        match *self {
            Self::Seek(to) | Self::Advance(to) => *elapsed = to.max(Span::ZERO),
            Self::Restart => (*elapsed, *reversed) = (Span::ZERO, false),
            Self::Reverse => *reversed ^= true,
            Self::Follow => *follows = true,
            _ => {}
        }
        *has_controls |= !matches!(self, Self::Play | Self::Follow | Self::Silence(_) | Self::Prefill | Self::Hurry);
        Ok(format::Request { animation: index, action, from, reversed: *reversed })
    }
}

/// Where the playhead is in a timeline's pass.
#[derive(Clone, Copy)]
struct Local {
    time: i64,
    mirrored: bool,
    /// How many passes an additive child has made in earlier passes of the timelines around it, less those turned round.
    runs: f64,
}

impl Animation {
    fn import(self, has_controls: bool, follows: bool, tracks: &mut Tracks) -> Checked<format::Animation> {
        let shapes = self.nodes.iter().map(|it| (it.role, it.descendants, it.anchor, it.offset, it.timing));
        let placed = place(&outlines(shapes.collect())?);
        let root = Local { time: self.applied.elapsed.0, mirrored: false, runs: 0.0 };
        let (mut inside, mut nodes) = (Vec::<Local>::new(), Vec::new());
        for (index, (node, placed)) in self.nodes.into_iter().zip(&placed).enumerate() {
            let outer = if index == 0 { root } else { inside[placed.parent] };
            let (node, own) = node.import(placed.playback, outer, !has_controls, tracks)?;
            inside.push(own);
            nodes.push(node);
        }
        let pace = Pace { outer: 0, inner: 0, speed: self.rate.speed()? };
        let since = Span(if self.status == Status::Running { pace.inner_at(self.rate.since.0) } else { 0 });
        let elapsed = if self.reversed { (self.elapsed - since).max(Span::ZERO) } else { self.elapsed + since };
        let traits = [
            (self.keep, Trait::Keep),
            (self.removed, Trait::Removed),
            (self.reversed, Trait::Reversed),
            (follows, Trait::Follows),
        ];
        let Self { id, clock, rate, group, timer, status, loss, .. } = self;
        let (id, position) = (if follows { 0 } else { id }, elapsed - Span(placed[0].playback.delay));
        let traits = traits.into_iter().filter_map(|(has, it)| has.then_some(it)).collect();
        Ok(format::Animation {
            id,
            clock,
            rate,
            group,
            timer,
            traits,
            status,
            loss,
            position,
            played: 0,
            landing: None,
            job: format::Job::default(),
            nodes,
        })
    }
}

impl Node {
    /// `playback` has its start for a delay. Returns where the playhead is in its own pass too.
    fn import(
        self,
        playback: Playback,
        outer: Local,
        is_settled: bool,
        tracks: &mut Tracks,
    ) -> Checked<(format::Node, Local)> {
        let Self { role, descendants, anchor, offset, timing, cut_to, progress, track, hooks } = self;
        let (time, passes) = (outer.time.saturating_sub(playback.delay), cut_to.unwrap_or(playback.passes).max(1));
        let has_laps = role == Role::Timeline || hooks.iter().any(|hook| hook.when == When::Loop);
        let progress = match progress {
            Progress::AfterPass(pass) if playback.length == NEVER => Progress::InPass(pass),
            // In a gap it is still inside the pass before, which it leaves at once.
            Progress::InPass(_) if !has_laps => Progress::InPass(playback.position(time).pass),
            Progress::AfterPass(_) if !has_laps => Progress::AfterPass(passes - 1),
            progress => progress,
        };
        let (pass, side) = match progress {
            Progress::Before => (0, Side::Before),
            Progress::AfterPass(pass) if pass >= playback.passes - 1 => (pass, Side::After),
            Progress::InPass(pass) | Progress::AfterPass(pass) => (pass, Side::Inside),
        };
        let at = playback.within(pass, time.saturating_sub(playback.pass_start(pass)).max(0));
        // A loop that turns round undoes in one pass what it did in the last.
        let each = if playback.turn == Turn::Repeat { playback.passes as f64 } else { (playback.passes % 2) as f64 };
        let runs = if outer.runs == 0.0 { 0.0 } else { outer.runs * each } + at.laps() as f64;
        let mirrored = outer.mirrored != (at.turn == Turn::PingPong);
        let own = Local { time: at.retraced(), mirrored, runs };
        let leg = track.map(|claim| claim.import(own, matches!(progress, Progress::InPass(_)) && is_settled, tracks));
        let node =
            format::Node { role, descendants, anchor, offset, timing, side, progress, leg: leg.transpose()?, hooks };
        Ok((node, own))
    }
}

impl Claim {
    fn import(self, at: Local, is_under_way: bool, tracks: &mut Tracks) -> Checked<format::Leg> {
        check(self.shields.len() < tracks.rest.len(), "there are too few tracks")?;
        let mut own = tracks.rest.by_ref().take(1 + self.shields.len());
        tracks.of_nodes.extend(own.next());
        tracks.shields.extend(own.filter(|_| self.owns));
        // What an additive track had banked was counted from its first pass, and is now from its present one.
        if let Some(Subject::Track(track)) = tracks.of_nodes.last_mut().and_then(Option::as_deref_mut) {
            track.unbank(at.runs);
        }
        let standing = match self.quiet {
            Some(why) => Standing::Lost(why),
            None if is_under_way => Standing::Claimed,
            None => Standing::Unclaimed,
        };
        let row = if is_under_way && self.quiet.is_none() { Row::Moving } else { Row::Idle };
        Ok(format::Leg {
            live: true,
            standing,
            holds: self.owns,
            claimed_by: 0,
            row,
            position: Span(at.time),
            mirrored: at.mirrored,
        })
    }
}

/// A shield kept a whole from writing one of its parts. A part that rests on the whole does the same.
fn resting_part(id: u64) -> format::Animation {
    let (standing, position) = (Standing::Claimed, Span::ZERO);
    let leg = Some(format::Leg {
        live: true,
        standing,
        holds: true,
        claimed_by: 0,
        row: Row::Resting,
        position,
        mirrored: false,
    });
    let (role, anchor, timing, side, progress) =
        (Role::Leaf, Anchor::Start, Playback::once(0), Side::After, Progress::AfterPass(0));
    let node = format::Node {
        role,
        descendants: 0,
        anchor,
        offset: Span::ZERO,
        timing,
        side,
        progress,
        leg,
        hooks: Vec::new(),
    };
    let ((group, timer, loss, traits), rate) =
        (Default::default(), Rate { per_second: crate::secs(1.0), since: Span::ZERO });
    let (status, nodes) = (Status::Completed, alloc::vec![node]);
    format::Animation {
        id,
        clock: 0,
        rate,
        group,
        timer,
        traits,
        status,
        loss,
        position,
        played: 0,
        landing: None,
        job: format::Job::default(),
        nodes,
    }
}
