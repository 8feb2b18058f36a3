//! Groups of pieces, and the splitting of a game into them.

use num_integer::gcd;
use serde::{Deserialize, Serialize};

use crate::engine::check::GroupClaim;
use crate::engine::game::{MAX_PIECES, PieceSet};

/// Pieces that, from the tail of a loop on, meet no others.
///
/// Serde writes a group as a certificate does: `{"pieces":[1,3],"period":4}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "GroupClaim", try_from = "GroupClaim")]
pub struct Group {
    pub(crate) members: PieceSet,
    pub(crate) period: u64,
}

impl Group {
    /// The numbers of the pieces, from 1, in order.
    pub fn pieces(&self) -> impl Iterator<Item = usize> + use<> {
        self.members.iter().map(|index| index + 1)
    }

    /// The least number of turns after which these pieces are back as they were.
    pub fn period(&self) -> u64 {
        self.period
    }
}

impl From<Group> for GroupClaim {
    fn from(group: Group) -> Self {
        Self { pieces: group.pieces().collect(), period: group.period }
    }
}

impl TryFrom<GroupClaim> for Group {
    type Error = String;

    fn try_from(GroupClaim { pieces, period }: GroupClaim) -> Result<Self, String> {
        let mut members = PieceSet::default();
        for number in pieces {
            if !(1..=MAX_PIECES).contains(&number) || members.contains(number - 1) {
                return Err(format!("piece {number} is named twice, or is not 1 to {MAX_PIECES}"));
            }
            members |= PieceSet::only(number - 1);
        }
        if members.is_empty() || period == 0 {
            return Err("a group needs a piece, and a period of 1 or more".into());
        }
        Ok(Self { members, period })
    }
}

/// A game's pieces split into groups, each with its period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Partition {
    /// The lowest piece of each group.
    leaders: PieceSet,
    /// For each piece, its group.
    members: [PieceSet; MAX_PIECES],
    /// For each leader, the period of its group, and 0 for other pieces.
    periods: [u64; MAX_PIECES],
    longest: u64,
}

impl Partition {
    pub(super) const EMPTY: Self = Self {
        leaders: PieceSet(0),
        members: [PieceSet(0); MAX_PIECES],
        periods: [0; MAX_PIECES],
        longest: 0,
    };

    /// Each piece in a group of its own, with no period yet.
    #[inline(always)]
    pub(super) fn apart(everyone: PieceSet) -> Self {
        Self { leaders: everyone, members: std::array::from_fn(PieceSet::only), ..Self::EMPTY }
    }

    /// All pieces in one group.
    pub(super) fn whole(everyone: PieceSet, period: u64) -> Self {
        let mut partition = Self::apart(everyone);
        partition.join(everyone);
        partition.set_period(0, period);
        partition
    }

    /// Makes one group of these pieces, which must be whole groups, and gives its leader.
    #[inline(always)]
    pub(super) fn join(&mut self, group: PieceSet) -> usize {
        let leader = group.0.trailing_zeros() as usize;
        for piece in group.iter() {
            (self.members[piece], self.periods[piece]) = (group, 0);
        }
        self.leaders = self.leaders.without(group) | PieceSet::only(leader);
        if self.longest > 0 {
            self.longest = self.periods.into_iter().max().unwrap_or(0);
        }
        leader
    }

    /// Gives a period to a group that has none.
    #[inline(always)]
    pub(super) fn set_period(&mut self, leader: usize, period: u64) {
        self.periods[leader] = period;
        self.longest = self.longest.max(period);
    }

    #[inline(always)]
    pub(super) fn leaders(&self) -> PieceSet {
        self.leaders
    }

    /// The group that holds this piece.
    #[inline(always)]
    pub(super) fn members_with(&self, piece: usize) -> PieceSet {
        self.members[piece]
    }

    #[inline(always)]
    pub(super) fn groups(&self) -> impl Iterator<Item = Group> + '_ {
        let group = |leader| Group { members: self.members[leader], period: self.periods[leader] };
        self.leaders.iter().map(group)
    }

    /// The longest period of a group, or 0 if there is none.
    #[inline(always)]
    pub(super) fn longest(&self) -> u64 {
        self.longest
    }

    /// The least common multiple of the periods. It counts distinct states, so it fits.
    #[inline]
    pub(super) fn period(&self) -> u128 {
        self.groups().fold(self.longest.into(), |multiple: u128, Group { period, .. }| {
            // Most periods divide the longest. For the others, the gcd is quick on the remainder.
            match (multiple % u128::from(period)) as u64 {
                0 => multiple,
                rest => multiple * u128::from(period / gcd(period, rest)),
            }
        })
    }
}
