<?php
// round() rounds the decimal number that was written, not its binary neighbour.
foreach ([2.5, -2.5, 3.5, 2.4, -2.6, -0.4, 0.0, 7] as $number) {
    for ($mode = 1; $mode <= 8; $mode++) {
        echo round($number, 0, $mode), ' ';
    }
    echo "\n";
}
var_dump(round(1.955, 2), round(5.055, 2), round(1.45, 1), round(0.285, 2), round(1.005, 2));
var_dump(round(0.49999999999999994), round(1955, -2), round(1241757, -3), round(PHP_INT_MAX, -1));
var_dump(round(1e300, 20), round(1.5, PHP_INT_MAX), round(15, PHP_INT_MIN), round(1.45e-25, 26));
var_dump(round(1e999), round('3.7'), round(0.1 + 0.2, 15), round(2.5, mode: 3), round(0.29, 2, 6));
show(
    fn() => round(1.5, 0, 9),
    fn() => round('a'),
    fn() => round(null),
);
show(fn() => round(736619.32, 10), fn() => round(2.5, mode: PHP_ROUND_HALF_EVEN));
