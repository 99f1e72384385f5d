tests:
  - name: ti-element-names-what-it-could-not-create
    log: |
      [ERROR] 97: tiovx_ldc_module_create_outputs: [LDC-MODULE] Unable to create output image template!
      ERROR: from element /GstPipeline:pipeline0/GstTIOVXLDC:tiovxldc0: Unable to init TIOVX module
    fires: log.first-error
    says: [format or size, NV12]
  - name: ti-element-lacks-its-tuning-file
    log: |
      [VISS-MODULE] Unable to create DCC config object!
      ERROR: from element /GstPipeline:pipeline0/GstTIOVXISP:tiovxisp0: Unable to init TIOVX module
    fires: log.first-error
    says: [tuning file]
  - name: ti-element-gives-no-reason
    log: |
      [LDC-MODULE] Unable to create node!
      ERROR: from element /GstPipeline:pipeline0/GstTIOVXLDC:tiovxldc0: Unable to init TIOVX module
    fires: ti.vision-block-failed
    says: [but not why, Unable to create node]
