//! Gives a maze its costs: at random, or from the lines of a maze file.

use anyhow::{Context, Result, bail, ensure};

use super::costs::ordered;
use super::{Costs, Maze, Random, Square};
use crate::text::unix_lines;

const DEAREST_DRAWN: usize = 9;
/// Most ground is cheap, or the distance to the goal would say little of the cost.
const PERCENT_DEAR: usize = 22;

fn dear(random: &mut Random) -> Option<u8> {
    (random.below(100) < PERCENT_DEAR).then(|| 2 + random.below(DEAREST_DRAWN - 1) as u8)
}

impl Costs {
    pub fn on_squares(maze: &Maze, random: &mut Random) -> Costs {
        let squares = maze.open_squares().filter_map(|square| Some((square, dear(random)?))).collect();
        Costs { squares, ..Costs::default() }
    }

    pub fn on_moves(maze: &Maze, random: &mut Random) -> Costs {
        let all = maze.open_squares().flat_map(|from| maze.exits(from).map(move |to| (from, to)));
        let moves = all.filter(|(from, to)| from < to).filter_map(|pair| Some((pair, dear(random)?))).collect();
        Costs { moves, ..Costs::default() }
    }

    /// Each line is `ROW,COL COST` for a square, or `ROW,COL ROW,COL COST` for a move.
    pub fn parse(lines: &str, maze: &Maze) -> Result<Costs> {
        let mut costs = Costs::default();
        for line in unix_lines(lines).lines().map(str::trim).filter(|line| !line.is_empty()) {
            costs.add(line, maze).with_context(|| format!("cannot read the cost {line:?}"))?;
        }
        Ok(costs)
    }

    fn add(&mut self, line: &str, maze: &Maze) -> Result<()> {
        let words = line
            .split(|symbol: char| symbol.is_whitespace() || ",;()".contains(symbol))
            .filter(|word| !word.is_empty());
        let numbers: Vec<usize> = words.map(str::parse).collect::<Result<_, _>>().context("it takes whole numbers")?;
        let (from, to, cost) = match numbers[..] {
            [row, col, cost] => (Square(row, col), None, cost),
            [row, col, to_row, to_col, cost] => (Square(row, col), Some(Square(to_row, to_col)), cost),
            _ => bail!("a line is ROW,COL COST for a square, or ROW,COL ROW,COL COST for a move"),
        };
        let cost = u8::try_from(cost).ok().filter(|cost| *cost > 0).context("a cost is from 1 to 255")?;
        ensure!(maze.is_open(from), "{from} is not an open square");
        let earlier = match to {
            Some(to) => {
                let is_move = maze.is_open(to) && (maze.is_move(from, to) || maze.is_move(to, from));
                ensure!(is_move, "no move joins {from} to {to}");
                self.moves.insert(ordered(from, to), cost)
            }
            None => self.squares.insert(from, cost),
        };
        ensure!(earlier.is_none_or(|earlier| earlier == cost), "an earlier line gives it another cost");
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::drawn;

    #[test]
    fn costs_read_back_as_they_were_written() {
        let maze = drawn("S..... .#.#.. .....E");
        for costs in [Costs::on_squares, Costs::on_moves].map(|draw| draw(&maze, &mut Random::new(3))) {
            assert!(!costs.is_empty());
            assert_eq!(Costs::parse(Costs::split(&format!("S.E\n{costs}")).1, &maze).unwrap(), costs);
        }
    }

    #[test]
    fn a_move_costs_the_same_both_ways_and_a_square_only_on_entering() {
        let costs = Costs::parse("(0, 1), (0, 0)\t4\r0;2;7", &drawn("S.E")).unwrap();
        let there = [Square(0, 0), Square(0, 1), Square(0, 2)];
        assert_eq!((costs.of_path(&there), costs.of_path(&[there[2], there[1], there[0]])), (11, 5));
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("0,1 0", "from 1 to 255"),
            ("0,1 2.5", "whole numbers"),
            ("1,1 3", "not an open square"),
            ("0,0 0,2 3", "no move joins"),
            ("0,1", "a line is"),
            ("0,1 2\n0,1 3", "another cost"),
        ] {
            let error = format!("{:#}", Costs::parse(line, &drawn("S.E .#.")).unwrap_err());
            assert!(error.contains(cause), "{line}: {error}");
        }
    }
}
