<?php
// A by-reference foreach keeps its place when a function rebuilds the array.
$changes = [
    fn(&$a) => array_shift($a),
    fn(&$a) => array_pop($a),
    fn(&$a) => array_unshift($a, 8, 9),
    fn(&$a) => array_splice($a, 0, 1),
    fn(&$a) => array_splice($a, 0, 3, [7, 8]),
    fn(&$a) => array_splice($a, 2, 0, [8]),
    fn(&$a) => array_splice($a, 2, 2, [7, 8, 9]),
    fn(&$a) => array_splice($a, 3, 1, [8, 9]),
    fn(&$a) => array_splice($a, 4, 0, [8]),
    function (&$a) { array_splice($a, 1, 1); },
    function (&$a) { array_splice($a, 0, 1); },
    function (&$a) { array_splice($a, 1, 2); },
    function (&$a) { array_splice($a, 0, 3, [7, 8]); },
    function (&$a) { array_splice($a, 1, 1, [7, 8, 9]); },
    function (&$a) { array_splice($a, 2, 2, [7]); },
    fn(&$a) => rsort($a),
    fn(&$a) => arsort($a),
    fn(&$a) => usort($a, fn($x, $y) => $y - $x),
];
foreach ([[1, 2, 3, 4], ['k' => 1, 2, 3, 4], [1, 2 => 2, 3, 5 => 4]] as $start) {
    foreach ($changes as $change) {
        foreach ([1, 2, 3, 4] as $moment) {
            $array = $start;
            foreach ($array as &$value) {
                echo $value;
                if (--$moment == 0) {
                    $change($array);
                }
            }
            unset($value);
            echo ' ';
        }
        echo "\n";
    }
}
