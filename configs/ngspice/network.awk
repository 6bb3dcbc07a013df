# Prints an RC network of rows by columns nodes, each with a capacitor to ground and resistors to its
# neighbours:  awk -v rows=1 -v columns=100 -f network.awk
function node(row, column) { return "n" row "_" column }

BEGIN {
    print "* RC network of " rows * columns " nodes"
    print "Vdrive drive 0 SIN(0 1 10Meg)"
    print "Rdrive drive " node(0, 0) " 10"
    for (row = 0; row < rows; row++) {
        for (column = 0; column < columns; column++) {
            at = node(row, column)
            print "C" at, at, 0, "1p"
            if (column + 1 < columns) print "Racross" at, at, node(row, column + 1), 10
            if (row + 1 < rows) print "Rdown" at, at, node(row + 1, column), 10
        }
    }
    print ".options acct noinit"
    print ".save v(" node(0, 0) ")"
    print ".tran 1n 100n"
    print ".print tran v(" node(0, 0) ")"
    print ".end"
}
