accelerator: coral

components:
  - id: libedgetpu
    name: The Edge TPU's library
    match: '(^|\s)(?P<severity>[EF]) (\S*driver/\S*?(?P<function>\w+)\.cc|\S*tflite/edgetpu\w*\.cc)?:\d+\] (?P<message>.*)'
  - id: edgetpu-caller
    name: The Edge TPU's library
    match: '(?P<message>.*(USB transfer error \d+ \[|Error: .*\b(EdgeTpuDelegate\w*|edgetpu-custom-op|DarwiNN)).*)'
  - {id: edgetpu-named, name: The Edge TPU's library, names: 'Edge ?TPU|EdgeTpu\w+'}
