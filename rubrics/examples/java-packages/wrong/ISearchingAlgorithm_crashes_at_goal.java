// Searches that crash as they read the path back from the goal.
// marks: 68 to 78
// says: crash
package algorithms.search;
import algorithms.mazeGenerators.*;
import java.util.*;
public interface ISearchingAlgorithm {
    int key(AState state);
    default Solution solve(SearchableMaze domain) {
        Maze m = domain.maze();
        PriorityQueue<AState> todo = new PriorityQueue<>(Comparator.comparingInt(this::key));
        Set<Position> done = new HashSet<>();
        ArrayList<AState> path = new ArrayList<>();
        for (AState at = new AState(m.getStartPosition(), null, 0, 0); at != null; at = todo.poll()) {
            if (at.at().equals(m.getGoalPosition())) {
                for (; at.at() != null; at = at.from()) path.add(0, at);
                break;
            }
            if (!done.add(at.at())) continue;
            int r = at.at().getRowIndex(), c = at.at().getColumnIndex();
            for (int a = r - 1; a <= r + 1; a++) for (int b = c - 1; b <= c + 1; b++)
                if (m.isOpen(a, b) && (a == r || b == c || m.isOpen(a, c) || m.isOpen(r, b)))
                    todo.add(new AState(new Position(a, b), at, at.cost() + (a == r || b == c ? 10 : 15), at.moves() + 1));
        }
        return new Solution(path);
    }
}
