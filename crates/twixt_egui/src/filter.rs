//! Finds the animations that match some text, a few thousand in each frame.

use std::ops::Range;

use twixt::{AnimId, AnimInfo, Inspection};

const EACH_FRAME: usize = 2000;

#[derive(Clone, Default)]
pub struct Filter {
    pub text: String,
    /// The text that the matches are for, as it is compared.
    wanted: String,
    /// In order.
    matches: Vec<AnimId>,
    /// How many animations this round has looked at, and the last of them.
    scanned: (usize, AnimId),
}

fn describe(info: &AnimInfo) -> String {
    let names = info
        .tracks
        .iter()
        .map(|track| &track.path)
        .chain(info.labels.iter().map(|label| &label.0))
        .chain(&info.group)
        .chain(&info.tag)
        .chain(&info.queue);
    names.fold(format!("{:?} {} {:?}", info.id, info.kind, info.status), |text, name| text + " " + name).to_lowercase()
}

impl Filter {
    /// Looks at the next animations. Gives how many match so far, and how many there are.
    pub fn scan<W>(&mut self, all: Inspection<'_, W>) -> (usize, usize) {
        let (total, wanted) = (all.len(), self.text.trim().to_lowercase());
        if wanted != self.wanted {
            (self.wanted, self.matches, self.scanned) = (wanted, Vec::new(), Default::default());
        }
        if self.wanted.is_empty() {
            return (total, total);
        }
        let (count, after) = self.scanned;
        let batch: Vec<AnimInfo> = all.skip(count).take(EACH_FRAME).filter(|info| info.id > after).collect();
        let last = batch.last().map(|info| info.id).filter(|_| count + EACH_FRAME < total);
        let [start, end] =
            [Some(after), last].map(|id| self.matches.partition_point(|&other| id.is_none_or(|id| other <= id)));
        let is_match = |info: &&AnimInfo| {
            Some(describe(info)).is_some_and(|text| self.wanted.split_whitespace().all(|word| text.contains(word)))
        };
        self.matches.splice(start..end, batch.iter().filter(is_match).map(|info| info.id));
        self.scanned = last.map(|last| (count + EACH_FRAME, last)).unwrap_or_default();
        (self.matches.len(), total)
    }

    /// Some of the matches.
    pub fn rows<W>(&self, all: Inspection<'_, W>, rows: Range<usize>) -> Vec<AnimInfo> {
        if self.wanted.is_empty() {
            all.skip(rows.start).take(rows.len()).collect()
        } else {
            self.matches.iter().skip(rows.start).take(rows.len()).filter_map(|&id| all.get(id)).collect()
        }
    }
}
