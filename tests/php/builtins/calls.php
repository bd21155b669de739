<?php
// Calling through a function, and a function's own arguments.
function pair($a, $b = 'default') { return [$a, $b]; }
function bump(&$n) { return ++$n; }
function &first(&$list) { return $list[0]; }
function changed($a, $b)
{
    $a = 'changed';
    unset($b);
    return [func_num_args(), func_get_args(), func_get_arg(0), func_get_arg(1)];
}
$call = 'call_user_func';
$spread = 'call_user_func_array';
show(
    fn() => $call('pair', 1),
    fn() => $call('pair', b: 1, a: 2),
    fn() => $call('bump', 1),
    fn() => $call('nope'),
    fn() => $spread('pair', [1, 'b' => 2]),
    fn() => $spread('pair', ['b' => 2, 1]),
    fn() => $spread('pair', 1),
    function () { $n = 1; call_user_func_array('bump', [&$n]); return $n; },
    fn() => $spread('first', [[4]]),
    fn() => changed(1, 2, 3),
    fn() => func_get_args(),
    fn() => func_get_arg(0),
    fn() => func_get_arg(-1),
    fn() => $call('func_get_args'),
    fn() => $call('func_num_args'),
    fn() => $call('func_get_arg', 0),
    fn() => register_shutdown_function('nope'),
);
foreach (['func_get_args', 'func_num_args', 'func_get_arg'] as $index => $function) {
    try {
        $function(...array_fill(0, $index >> 1, 0));
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

register_shutdown_function(function ($text) {
    debug_zval_dump($text);
    register_shutdown_function('var_dump', 'registered during shutdown');
}, str_repeat('bye ', 2));
echo "last line\n";

class Tidy
{
    function start() { register_shutdown_function([$this, 'finish'], 'privately'); }
    private function finish($how) { echo "finished $how\n"; }
}
(new Tidy)->start();
