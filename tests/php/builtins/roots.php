<?php
// Which calls and casts leave a possible root behind.
function roots($label)
{
    echo $label, ': ', gc_status()['roots'], "\n";
    gc_collect_cycles();
}
$list = [range(1, 2), range(1, 2)];
roots('start');
sort($list);
roots('sort');
ksort($list);
roots('ksort');
next($list);
roots('next');
array_splice($list, 0, 0);
roots('array_splice');
$removed = array_splice($list, 0, 1);
roots('array_splice with a result');
extract($list);
roots('extract');
extract($list, EXTR_REFS);
roots('extract by reference');
$object = (object) $list;
$array = (array) $object;
roots('casts');
