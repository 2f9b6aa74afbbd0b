//! Unrolls a tree of nodes into the edges of all their passes, in the order that time crosses them.

use crate::program::{MS, Node, Turn};

/// How far what is endless is unrolled.
pub const HORIZON: i64 = 12_000 * MS;

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Begin,
    End,
    /// Just before a later pass begins. Going backwards, the end of the pass before it shows from here.
    Hold,
}

#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub time: i64,
    pub node: &'a Node,
    pub edge: Edge,
    pub pass: i64,
    /// The times at which this pass shows its start and its goal.
    pub span: [i64; 2],
    /// The timelines around the node run it backwards here.
    pub mirrored: bool,
    /// A `ping_pong` eases it from its goal here.
    pub flipped: bool,
    /// The node starts after time 0 of the pass that it is in, and one of the timelines around it does.
    pub late: [bool; 2],
}

impl Mark<'_> {
    pub fn is_start(&self) -> bool {
        self.edge == Edge::Begin && self.pass == 0
    }

    pub fn is_end(&self) -> bool {
        self.edge == Edge::End && Some(self.pass + 1) == self.node.times
    }

    fn retimed(self, map: impl Fn(i64) -> i64) -> Self {
        Self { time: map(self.time), span: self.span.map(map), ..self }
    }
}

/// The marks of a node whose delay begins at `offset`.
pub fn unroll(node: &Node, offset: i64) -> Vec<Mark<'_>> {
    let (start, length) = (offset + node.delay * MS, node.pass() * MS);
    let mut inner: Vec<Mark> = node.children().into_iter().flat_map(|(time, child)| unroll(child, time * MS)).collect();
    // The sort is stable, so marks at one instant stay in the order written.
    inner.sort_by_key(|mark| mark.time);
    inner.iter_mut().for_each(|mark| mark.late[1] |= start > 0);

    let period = length + node.gap * MS;
    let mut marks = vec![];
    for pass in 0..node.times.unwrap_or_else(|| HORIZON / period + 2) {
        let (begin, end) = (start + pass * period, start + pass * period + length);
        let goes_back = node.turn != Turn::None && pass % 2 == 1;
        let flipped = goes_back && node.turn == Turn::PingPong;
        let span = if goes_back { [end, begin] } else { [begin, end] };
        let own =
            |time, edge| Mark { time, node, edge, pass, span, mirrored: false, flipped, late: [start > 0, false] };
        if pass > 0 && node.turn == Turn::None {
            marks.push(own(begin, Edge::Hold));
        }
        marks.push(own(begin, Edge::Begin));
        if goes_back {
            marks.extend(inner.iter().rev().map(|mark| Mark {
                mirrored: !mark.mirrored,
                flipped: mark.flipped != flipped,
                ..mark.retimed(|time| end - time)
            }));
        } else {
            marks.extend(inner.iter().map(|mark| mark.retimed(|time| begin + time)));
        }
        marks.push(own(end, Edge::End));
    }
    marks
}
