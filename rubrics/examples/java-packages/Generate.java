import algorithms.mazeGenerators.*;
class Generate {
    static String drive(int rows, int cols) throws Exception { return Printed.by(new STUDENT().generate(rows, cols)); }
}
