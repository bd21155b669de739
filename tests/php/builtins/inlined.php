<?php
// PHP compiles some calls to instructions, which share strings, read late and leave no frame.
$built = str_repeat('b', 2);
$empty = '';
debug_zval_dump(sprintf('plain'), sprintf('%s', $built), sprintf('%s%s', $empty, $built));
debug_zval_dump(sprintf('%d', 5.5), sprintf('%s%s%s', $empty, $built, $empty), sprintf('%2s', $built));
show(
    function () { $a = 1; return sprintf('%s%%%d', $a, $a = 2); },
    function () { $a = 1; return sprintf('%s%1d', $a, $a = 2); },
    function () { $a = 1; return in_array($a, [$a = 2]); },
    function () { $a = 1; return implode($a, [$a = 2, 3]); },
    fn() => sprintf('%s %s', 1),
    fn() => implode(new stdClass),
    fn() => implode(new stdClass, []),
    fn() => implode(null, [1]),
    fn() => array_key_exists(array: [], key: []),
);
foreach ([fn() => sprintf('%s', new stdClass), fn() => in_array(1, 2)] as $case) {
    try {
        $case();
    } catch (Error $error) {
        echo $error, "\n";
    }
}
