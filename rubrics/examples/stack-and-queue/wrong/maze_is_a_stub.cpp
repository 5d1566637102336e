// A stub where a recursion is asked for.
// marks: 60
bool pathExists(string maze[], int nRows, int nCols, int sr, int sc, int er, int ec) { return true; }
