<?php
// Constants, error_reporting() and the collector's switches.
show(
    fn() => [define('ONE', 1), ONE],
    fn() => define('ONE', 2),
    fn() => define('TRUE', 2),
    fn() => define('a::b', 1),
    fn() => define('TWO', 2, true),
    function () { $a = [1]; $a[] = &$a; return define('LOOP', $a); },
);
$x = 1;
$linked = [&$x, [&$x]];
define('LINKED', $linked);
$x = 2;
debug_zval_dump(LINKED);

var_dump(error_reporting(), error_reporting(0), $undefined, error_reporting(E_ALL), $undefined);

var_dump(gc_enabled(), gc_disable(), gc_enabled());
$cycle = new stdClass;
$cycle->self = $cycle;
unset($cycle);
var_dump(gc_collect_cycles(), gc_enable(), gc_enabled());
$status = gc_status();
echo json_encode(array_slice($status, 0, 6)), ' ', $status['roots'], "\n";
echo json_encode(array_map('gettype', $status)), "\n";

$before = memory_get_usage();
$large = str_repeat('x', 1000000);
var_dump(memory_get_usage() - $before >= 1000000, memory_get_usage(true) >= memory_get_usage());
unset($large);
var_dump(memory_get_peak_usage() - memory_get_usage() >= 1000000);
show(fn() => define("a\0::b", 1));
