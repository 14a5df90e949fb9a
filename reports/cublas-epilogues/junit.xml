<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="gemmcheck" tests="3192" failures="1" errors="0" skipped="314">
<testcase classname="cublas f32" name="64x48x256,normal,repeats=2,seed=4096"></testcase>
<testcase classname="cublas f32" name="512x384x256,normal,repeats=2,seed=4097"></testcase>
<testcase classname="cublas f32" name="32x48x1024,unit,seed=4098"></testcase>
<testcase classname="cublas f32" name="256x384x1024,unit,seed=4099"></testcase>
<testcase classname="cublas f32" name="37x29x333,normal,alpha=2,beta=-1,layout=ccr,pad=4:7:3,offset=1:2:8,seed=4100"></testcase>
<testcase classname="cublas f32" name="296x232x333,normal,alpha=-0.75,layout=rcr,pad=16:8:16,offset=3:2:1,seed=4101"></testcase>
<testcase classname="cublas f32" name="16x24x4096,normal,repeats=2,seed=4102"></testcase>
<testcase classname="cublas f32" name="128x192x4096,normal,repeats=2,seed=4103"></testcase>
<testcase classname="cublas f32" name="19x13x2501,unit,alpha=1.5,beta=0.5,layout=ccr,pad=8:4:33,offset=0:1:3,seed=4104"></testcase>
<testcase classname="cublas f32" name="48x64x64,normal,alpha=0.5,seed=4105"></testcase>
<testcase classname="cublas f32" name="64x48x128,wide,seed=4106"></testcase>
<testcase classname="cublas f32" name="64x48x128,small-a,seed=4107"></testcase>
<testcase classname="cublas f32" name="32x48x64,subnormal-a,seed=4108"></testcase>
<testcase classname="cublas f32" name="48x32x64,subnormal-b,seed=4109"></testcase>
<testcase classname="cublas f32" name="32x48x64,tiny,seed=4110"></testcase>
<testcase classname="cublas f32" name="64x64x64,nan-guards,nan-c,seed=4111"></testcase>
<testcase classname="cublas f32" name="64x64x64,alpha=2,layout=rcr,nan-guards,nan-c,seed=4112"></testcase>
<testcase classname="cublas f32" name="64x64x64,alpha=1.5,beta=-1.5,layout=rrc,pad=0:16:8,offset=3:1:1,nan-guards,nan-c,seed=4113"></testcase>
<testcase classname="cublas f32" name="64x64x64,alpha=2,layout=ccc,nan-guards,nan-c,seed=4114"></testcase>
<testcase classname="cublas f32" name="64x64x64,alpha=-1,layout=crc,pad=0:16:7,offset=2:0:4,nan-guards,nan-c,seed=4115"></testcase>
<testcase classname="cublas f32" name="32x48x96,nan-guards,nan-c,seed=4116"></testcase>
<testcase classname="cublas f32" name="32x48x96,alpha=2,beta=1,nan-guards,nan-c,seed=4117"></testcase>
<testcase classname="cublas f32" name="32x48x96,alpha=-1,layout=ccc,pad=1:2:0,offset=1:4:1,nan-guards,nan-c,seed=4118"></testcase>
<testcase classname="cublas f32" name="32x48x96,alpha=1.5,layout=rcr,nan-guards,nan-c,seed=4119"></testcase>
<testcase classname="cublas f32" name="32x48x96,alpha=0.5,beta=-1,layout=ccr,pad=1:0:8,offset=3:2:4,nan-guards,nan-c,seed=4120"></testcase>
<testcase classname="cublas f32" name="48x32x16,nan-guards,nan-c,seed=4121"></testcase>
<testcase classname="cublas f32" name="48x32x16,alpha=0.5,beta=0.5,layout=rrc,nan-guards,nan-c,seed=4122"></testcase>
<testcase classname="cublas f32" name="48x32x16,alpha=0.5,beta=1,layout=ccr,pad=4:1:7,offset=1:3:1,nan-guards,nan-c,seed=4123"></testcase>
<testcase classname="cublas f32" name="48x32x16,beta=0.75,layout=crc,nan-guards,nan-c,seed=4124"></testcase>
<testcase classname="cublas f32" name="48x32x16,alpha=-0.75,beta=-1,layout=rrc,pad=1:33:0,offset=1:1:1,nan-guards,nan-c,seed=4125"></testcase>
<testcase classname="cublas f32" name="16x80x32,nan-guards,nan-c,seed=4126"></testcase>
<testcase classname="cublas f32" name="16x80x32,alpha=0.5,beta=2,layout=ccr,nan-guards,nan-c,seed=4127"></testcase>
<testcase classname="cublas f32" name="16x80x32,alpha=-1,beta=-1.5,layout=rrc,pad=1:3:8,offset=1:2:0,nan-guards,nan-c,seed=4128"></testcase>
<testcase classname="cublas f32" name="16x80x32,alpha=1.5,layout=rcc,nan-guards,nan-c,seed=4129"></testcase>
<testcase classname="cublas f32" name="16x80x32,alpha=0.5,beta=0.5,layout=crr,pad=33:2:7,offset=0:1:2,nan-guards,nan-c,seed=4130"></testcase>
<testcase classname="cublas f32" name="96x64x160,nan-guards,nan-c,seed=4131"></testcase>
<testcase classname="cublas f32" name="96x64x160,alpha=-1,beta=2,layout=rcr,nan-guards,nan-c,seed=4132"></testcase>
<testcase classname="cublas f32" name="128x128x128,nan-guards,nan-c,seed=4133"></testcase>
<testcase classname="cublas f32" name="128x128x128,alpha=-0.75,beta=1,layout=ccc,nan-guards,nan-c,seed=4134"></testcase>
<testcase classname="cublas f32" name="256x128x64,nan-guards,nan-c,seed=4135"></testcase>
<testcase classname="cublas f32" name="256x128x64,alpha=2,nan-guards,nan-c,seed=4136"></testcase>
<testcase classname="cublas f32" name="128x256x192,nan-guards,nan-c,seed=4137"></testcase>
<testcase classname="cublas f32" name="128x256x192,alpha=-1,beta=0.5,layout=crr,nan-guards,nan-c,seed=4138"></testcase>
<testcase classname="cublas f32" name="64x64x64,alpha=0,beta=-1,nan-guards,nan-c,seed=4139"></testcase>
<testcase classname="cublas f32" name="32x48x96,alpha=0,beta=0.5,nan-guards,nan-c,seed=4140"></testcase>
<testcase classname="cublas f32" name="48x32x16,alpha=0,beta=0.75,nan-guards,nan-c,seed=4141"></testcase>
<testcase classname="cublas f32" name="16x80x32,alpha=0,beta=-1.5,nan-guards,nan-c,seed=4142"></testcase>
<testcase classname="cublas f32" name="64x64x64,alpha=0.5,late-inputs,nan-guards,nan-c,seed=4143"></testcase>
<testcase classname="cublas f32" name="32x48x96,alpha=-1,beta=1,late-inputs,nan-guards,nan-c,seed=4144"></testcase>
<testcase classname="cublas f32" name="48x32x16,alpha=0.5,beta=2,late-inputs,nan-guards,nan-c,seed=4145"></testcase>
<testcase classname="cublas f32" name="16x80x32,alpha=1.5,beta=-1.5,late-inputs,nan-guards,nan-c,seed=4146"></testcase>
<testcase classname="cublas f32" name="96x64x160,alpha=0.5,beta=1,late-inputs,nan-guards,nan-c,seed=4147"></testcase>
<testcase classname="cublas f32" name="128x128x128,alpha=-1,beta=0.5,late-inputs,nan-guards,nan-c,seed=4148"></testcase>
<testcase classname="cublas f32" name="128x64x0,nan-guards,nan-c,seed=4149"></testcase>
<testcase classname="cublas f32" name="0x128x64,nan-guards,nan-c,seed=4150"></testcase>
<testcase classname="cublas f32" name="128x0x64,nan-guards,nan-c,seed=4151"></testcase>
<testcase classname="cublas f32" name="128x64x0,alpha=2,beta=-1.5,layout=rcr,pad=4:3:16,offset=1:2:3,nan-guards,nan-c,seed=4152"></testcase>
<testcase classname="cublas f32" name="0x128x64,alpha=-0.75,layout=crr,pad=16:4:1,offset=1:4:4,nan-guards,nan-c,seed=4153"></testcase>
<testcase classname="cublas f32" name="128x0x64,alpha=2,layout=rcr,pad=8:4:16,offset=1:1:2,nan-guards,nan-c,seed=4154"></testcase>
<testcase classname="cublas f32" name="128x64x0,alpha=-0.75,beta=2,layout=rrc,pad=16:1:1,offset=2:0:4,nan-guards,nan-c,seed=4155"></testcase>
<testcase classname="cublas f32" name="0x128x64,layout=crr,pad=16:1:16,offset=8:0:1,nan-guards,nan-c,seed=4156"></testcase>
<testcase classname="cublas f32" name="128x0x64,alpha=1.5,beta=0.5,layout=crr,pad=16:4:3,offset=0:2:2,nan-guards,nan-c,seed=4157"></testcase>
<testcase classname="cublas f32" name="128x64x1,nan-guards,nan-c,seed=4158"></testcase>
<testcase classname="cublas f32" name="1x128x64,nan-guards,nan-c,seed=4159"></testcase>
<testcase classname="cublas f32" name="128x1x64,nan-guards,nan-c,seed=4160"></testcase>
<testcase classname="cublas f32" name="128x64x1,alpha=0.5,beta=0.5,pad=1:7:1,offset=1:4:1,nan-guards,nan-c,seed=4161"></testcase>
<testcase classname="cublas f32" name="1x128x64,alpha=-0.75,beta=-1.5,layout=ccc,pad=1:16:4,offset=1:0:3,nan-guards,nan-c,seed=4162"></testcase>
<testcase classname="cublas f32" name="128x1x64,alpha=1.5,pad=0:3:1,offset=0:4:3,nan-guards,nan-c,seed=4163"></testcase>
<testcase classname="cublas f32" name="128x64x1,alpha=2,beta=1,layout=crr,pad=1:16:2,offset=1:2:3,nan-guards,nan-c,seed=4164"></testcase>
<testcase classname="cublas f32" name="1x128x64,alpha=-0.75,beta=-1.5,layout=ccc,pad=7:0:0,offset=1:2:4,nan-guards,nan-c,seed=4165"></testcase>
<testcase classname="cublas f32" name="128x1x64,alpha=-1,layout=crc,pad=16:3:8,offset=1:1:3,nan-guards,nan-c,seed=4166"></testcase>
<testcase classname="cublas f32" name="128x64x2,nan-guards,nan-c,seed=4167"></testcase>
<testcase classname="cublas f32" name="2x128x64,nan-guards,nan-c,seed=4168"></testcase>
<testcase classname="cublas f32" name="128x2x64,nan-guards,nan-c,seed=4169"></testcase>
<testcase classname="cublas f32" name="128x64x3,nan-guards,nan-c,seed=4170"></testcase>
<testcase classname="cublas f32" name="3x128x64,nan-guards,nan-c,seed=4171"></testcase>
<testcase classname="cublas f32" name="128x3x64,nan-guards,nan-c,seed=4172"></testcase>
<testcase classname="cublas f32" name="128x64x4,nan-guards,nan-c,seed=4173"></testcase>
<testcase classname="cublas f32" name="4x128x64,nan-guards,nan-c,seed=4174"></testcase>
<testcase classname="cublas f32" name="128x4x64,nan-guards,nan-c,seed=4175"></testcase>
<testcase classname="cublas f32" name="128x64x5,nan-guards,nan-c,seed=4176"></testcase>
<testcase classname="cublas f32" name="5x128x64,nan-guards,nan-c,seed=4177"></testcase>
<testcase classname="cublas f32" name="128x5x64,nan-guards,nan-c,seed=4178"></testcase>
<testcase classname="cublas f32" name="128x64x7,nan-guards,nan-c,seed=4179"></testcase>
<testcase classname="cublas f32" name="7x128x64,nan-guards,nan-c,seed=4180"></testcase>
<testcase classname="cublas f32" name="128x7x64,nan-guards,nan-c,seed=4181"></testcase>
<testcase classname="cublas f32" name="128x64x8,nan-guards,nan-c,seed=4182"></testcase>
<testcase classname="cublas f32" name="8x128x64,nan-guards,nan-c,seed=4183"></testcase>
<testcase classname="cublas f32" name="128x8x64,nan-guards,nan-c,seed=4184"></testcase>
<testcase classname="cublas f32" name="128x64x9,nan-guards,nan-c,seed=4185"></testcase>
<testcase classname="cublas f32" name="9x128x64,nan-guards,nan-c,seed=4186"></testcase>
<testcase classname="cublas f32" name="128x9x64,nan-guards,nan-c,seed=4187"></testcase>
<testcase classname="cublas f32" name="128x64x12,nan-guards,nan-c,seed=4188"></testcase>
<testcase classname="cublas f32" name="12x128x64,nan-guards,nan-c,seed=4189"></testcase>
<testcase classname="cublas f32" name="128x12x64,nan-guards,nan-c,seed=4190"></testcase>
<testcase classname="cublas f32" name="128x64x15,nan-guards,nan-c,seed=4191"></testcase>
<testcase classname="cublas f32" name="15x128x64,nan-guards,nan-c,seed=4192"></testcase>
<testcase classname="cublas f32" name="128x15x64,nan-guards,nan-c,seed=4193"></testcase>
<testcase classname="cublas f32" name="128x64x16,nan-guards,nan-c,seed=4194"></testcase>
<testcase classname="cublas f32" name="16x128x64,nan-guards,nan-c,seed=4195"></testcase>
<testcase classname="cublas f32" name="128x16x64,nan-guards,nan-c,seed=4196"></testcase>
<testcase classname="cublas f32" name="128x64x17,nan-guards,nan-c,seed=4197"></testcase>
<testcase classname="cublas f32" name="17x128x64,nan-guards,nan-c,seed=4198"></testcase>
<testcase classname="cublas f32" name="128x17x64,nan-guards,nan-c,seed=4199"></testcase>
<testcase classname="cublas f32" name="128x64x24,nan-guards,nan-c,seed=4200"></testcase>
<testcase classname="cublas f32" name="24x128x64,nan-guards,nan-c,seed=4201"></testcase>
<testcase classname="cublas f32" name="128x24x64,nan-guards,nan-c,seed=4202"></testcase>
<testcase classname="cublas f32" name="128x64x31,nan-guards,nan-c,seed=4203"></testcase>
<testcase classname="cublas f32" name="31x128x64,nan-guards,nan-c,seed=4204"></testcase>
<testcase classname="cublas f32" name="128x31x64,nan-guards,nan-c,seed=4205"></testcase>
<testcase classname="cublas f32" name="128x64x32,nan-guards,nan-c,seed=4206"></testcase>
<testcase classname="cublas f32" name="32x128x64,nan-guards,nan-c,seed=4207"></testcase>
<testcase classname="cublas f32" name="128x32x64,nan-guards,nan-c,seed=4208"></testcase>
<testcase classname="cublas f32" name="128x64x33,nan-guards,nan-c,seed=4209"></testcase>
<testcase classname="cublas f32" name="33x128x64,nan-guards,nan-c,seed=4210"></testcase>
<testcase classname="cublas f32" name="128x33x64,nan-guards,nan-c,seed=4211"></testcase>
<testcase classname="cublas f32" name="128x64x40,nan-guards,nan-c,seed=4212"></testcase>
<testcase classname="cublas f32" name="40x128x64,nan-guards,nan-c,seed=4213"></testcase>
<testcase classname="cublas f32" name="128x40x64,nan-guards,nan-c,seed=4214"></testcase>
<testcase classname="cublas f32" name="128x64x48,nan-guards,nan-c,seed=4215"></testcase>
<testcase classname="cublas f32" name="48x128x64,nan-guards,nan-c,seed=4216"></testcase>
<testcase classname="cublas f32" name="128x48x64,nan-guards,nan-c,seed=4217"></testcase>
<testcase classname="cublas f32" name="128x64x63,nan-guards,nan-c,seed=4218"></testcase>
<testcase classname="cublas f32" name="63x128x64,nan-guards,nan-c,seed=4219"></testcase>
<testcase classname="cublas f32" name="128x63x64,nan-guards,nan-c,seed=4220"></testcase>
<testcase classname="cublas f32" name="128x64x65,nan-guards,nan-c,seed=4221"></testcase>
<testcase classname="cublas f32" name="65x128x64,nan-guards,nan-c,seed=4222"></testcase>
<testcase classname="cublas f32" name="128x65x64,nan-guards,nan-c,seed=4223"></testcase>
<testcase classname="cublas f32" name="128x64x80,nan-guards,nan-c,seed=4224"></testcase>
<testcase classname="cublas f32" name="80x128x64,nan-guards,nan-c,seed=4225"></testcase>
<testcase classname="cublas f32" name="128x80x64,nan-guards,nan-c,seed=4226"></testcase>
<testcase classname="cublas f32" name="128x64x96,nan-guards,nan-c,seed=4227"></testcase>
<testcase classname="cublas f32" name="96x128x64,nan-guards,nan-c,seed=4228"></testcase>
<testcase classname="cublas f32" name="128x96x64,nan-guards,nan-c,seed=4229"></testcase>
<testcase classname="cublas f32" name="128x64x127,nan-guards,nan-c,seed=4230"></testcase>
<testcase classname="cublas f32" name="127x128x64,nan-guards,nan-c,seed=4231"></testcase>
<testcase classname="cublas f32" name="128x127x64,nan-guards,nan-c,seed=4232"></testcase>
<testcase classname="cublas f32" name="128x64x129,nan-guards,nan-c,seed=4233"></testcase>
<testcase classname="cublas f32" name="129x128x64,nan-guards,nan-c,seed=4234"></testcase>
<testcase classname="cublas f32" name="128x129x64,nan-guards,nan-c,seed=4235"></testcase>
<testcase classname="cublas f32" name="128x64x144,nan-guards,nan-c,seed=4236"></testcase>
<testcase classname="cublas f32" name="144x128x64,nan-guards,nan-c,seed=4237"></testcase>
<testcase classname="cublas f32" name="128x144x64,nan-guards,nan-c,seed=4238"></testcase>
<testcase classname="cublas f32" name="128x64x160,nan-guards,nan-c,seed=4239"></testcase>
<testcase classname="cublas f32" name="160x128x64,nan-guards,nan-c,seed=4240"></testcase>
<testcase classname="cublas f32" name="128x160x64,nan-guards,nan-c,seed=4241"></testcase>
<testcase classname="cublas f32" name="128x64x192,nan-guards,nan-c,seed=4242"></testcase>
<testcase classname="cublas f32" name="192x128x64,nan-guards,nan-c,seed=4243"></testcase>
<testcase classname="cublas f32" name="128x192x64,nan-guards,nan-c,seed=4244"></testcase>
<testcase classname="cublas f32" name="128x64x255,nan-guards,nan-c,seed=4245"></testcase>
<testcase classname="cublas f32" name="255x128x64,nan-guards,nan-c,seed=4246"></testcase>
<testcase classname="cublas f32" name="128x255x64,nan-guards,nan-c,seed=4247"></testcase>
<testcase classname="cublas f32" name="128x64x257,nan-guards,nan-c,seed=4248"></testcase>
<testcase classname="cublas f32" name="257x128x64,nan-guards,nan-c,seed=4249"></testcase>
<testcase classname="cublas f32" name="128x257x64,nan-guards,nan-c,seed=4250"></testcase>
<testcase classname="cublas f32" name="128x64x320,nan-guards,nan-c,seed=4251"></testcase>
<testcase classname="cublas f32" name="320x128x64,nan-guards,nan-c,seed=4252"></testcase>
<testcase classname="cublas f32" name="128x320x64,nan-guards,nan-c,seed=4253"></testcase>
<testcase classname="cublas f32" name="0x0x0,alpha=-1,nan-guards,nan-c,seed=4254"></testcase>
<testcase classname="cublas f32" name="1x0x0,beta=0.5,nan-guards,nan-c,seed=4255"></testcase>
<testcase classname="cublas f32" name="0x1x0,alpha=-0.75,nan-guards,nan-c,seed=4256"></testcase>
<testcase classname="cublas f32" name="1x1x0,beta=2,nan-guards,nan-c,seed=4257"></testcase>
<testcase classname="cublas f32" name="0x0x1,alpha=1.5,beta=1,nan-guards,nan-c,seed=4258"></testcase>
<testcase classname="cublas f32" name="1x0x1,alpha=-1,nan-guards,nan-c,seed=4259"></testcase>
<testcase classname="cublas f32" name="0x1x1,alpha=0.5,beta=-1.5,nan-guards,nan-c,seed=4260"></testcase>
<testcase classname="cublas f32" name="1x1x1,alpha=-0.75,beta=0.5,nan-guards,nan-c,seed=4261"></testcase>
<testcase classname="cublas f32" name="64x776x35,alpha=2,nan-guards,nan-c,seed=4262"></testcase>
<testcase classname="cublas f32" name="259x3x27,alpha=2,beta=0.75,layout=rcc,pad=7:1:1,offset=3:2:1,nan-guards,nan-c,seed=4263"></testcase>
<testcase classname="cublas f32" name="175x132x224,beta=-1.5,layout=rcr,pad=2:0:33,offset=1:3:1,nan-guards,nan-c,seed=4264"></testcase>
<testcase classname="cublas f32" name="52x194x68,pad=2:7:2,nan-guards,nan-c,seed=4265"></testcase>
<testcase classname="cublas f32" name="132x386x128,nan-guards,nan-c,seed=4266"></testcase>
<testcase classname="cublas f32" name="67x132x255,alpha=1.5,beta=0.75,nan-guards,nan-c,seed=4267"></testcase>
<testcase classname="cublas f32" name="259x36x161,alpha=-0.75,beta=-1.5,layout=crc,nan-guards,nan-c,seed=4268"></testcase>
<testcase classname="cublas f32" name="72x257x18,alpha=0.5,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4269"></testcase>
<testcase classname="cublas f32" name="159x35x52,beta=-1,layout=ccc,nan-guards,nan-c,seed=4270"></testcase>
<testcase classname="cublas f32" name="66x178x44,layout=rcc,pad=0:7:1,nan-guards,nan-c,seed=4271"></testcase>
<testcase classname="cublas f32" name="3x256x131,alpha=1.5,beta=0.75,layout=rcr,pad=4:7:3,offset=4:1:4,nan-guards,nan-c,seed=4272"></testcase>
<testcase classname="cublas f32" name="31x10x136,alpha=-1,beta=-1.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4273"></testcase>
<testcase classname="cublas f32" name="257x64x40,alpha=2,beta=0.5,layout=rrc,pad=0:2:8,offset=8:4:0,nan-guards,nan-c,seed=4274"></testcase>
<testcase classname="cublas f32" name="4x111x82,alpha=0.5,beta=0.5,layout=rcr,pad=8:1:2,offset=2:1:8,nan-guards,nan-c,seed=4275"></testcase>
<testcase classname="cublas f32" name="24x40x6,nan-guards,nan-c,seed=4276"></testcase>
<testcase classname="cublas f32" name="68x258x91,beta=1,layout=ccc,pad=7:0:4,offset=0:0:3,nan-guards,nan-c,seed=4277"></testcase>
<testcase classname="cublas f32" name="100x36x256,alpha=-1,beta=0.5,layout=rrc,pad=2:33:33,offset=1:1:3,nan-guards,nan-c,seed=4278"></testcase>
<testcase classname="cublas f32" name="79x164x39,alpha=0.5,beta=0.75,layout=rcc,pad=16:7:3,offset=0:1:1,nan-guards,nan-c,seed=4279"></testcase>
<testcase classname="cublas f32" name="255x33x160,nan-guards,nan-c,seed=4280"></testcase>
<testcase classname="cublas f32" name="256x129x259,alpha=2,beta=-1.5,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4281"></testcase>
<testcase classname="cublas f32" name="12x8x23,nan-guards,nan-c,seed=4282"></testcase>
<testcase classname="cublas f32" name="12x65x160,alpha=-1,beta=0.5,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4283"></testcase>
<testcase classname="cublas f32" name="200x255x32,alpha=-0.75,beta=-1,pad=3:4:0,offset=8:3:1,nan-guards,nan-c,seed=4284"></testcase>
<testcase classname="cublas f32" name="19x40x97,alpha=-0.75,beta=2,layout=rcc,pad=3:1:2,offset=4:3:1,nan-guards,nan-c,seed=4285"></testcase>
<testcase classname="cublas f32" name="35x11x64,layout=rrc,pad=4:16:16,offset=8:1:8,nan-guards,nan-c,seed=4286"></testcase>
<testcase classname="cublas f32" name="5x114x71,layout=ccr,pad=8:7:1,nan-guards,nan-c,seed=4287"></testcase>
<testcase classname="cublas f32" name="120x136x7,beta=-1.5,layout=crc,pad=7:16:16,offset=1:1:2,nan-guards,nan-c,seed=4288"></testcase>
<testcase classname="cublas f32" name="168x161x28,alpha=-0.75,beta=0.75,nan-guards,nan-c,seed=4289"></testcase>
<testcase classname="cublas f32" name="5x2x32,alpha=-0.75,beta=-1.5,layout=ccr,pad=33:4:1,offset=0:1:0,nan-guards,nan-c,seed=4290"></testcase>
<testcase classname="cublas f32" name="65x200x35,alpha=2,nan-guards,nan-c,seed=4291"></testcase>
<testcase classname="cublas f32" name="104x195x40,alpha=2,beta=1,layout=crc,nan-guards,nan-c,seed=4292"></testcase>
<testcase classname="cublas f32" name="259x83x7,alpha=-1,beta=1,layout=rrc,nan-guards,nan-c,seed=4293"></testcase>
<testcase classname="cublas f32" name="40x84x8,alpha=0.5,beta=-1,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4294"></testcase>
<testcase classname="cublas f32" name="56x128x16,nan-guards,nan-c,seed=4295"></testcase>
<testcase classname="cublas f32" name="264x10x56,alpha=1.5,beta=-1.5,layout=crr,pad=3:4:8,offset=4:4:1,nan-guards,nan-c,seed=4296"></testcase>
<testcase classname="cublas f32" name="27x128x32,alpha=0.5,beta=0.5,layout=ccr,pad=1:4:33,offset=2:1:4,nan-guards,nan-c,seed=4297"></testcase>
<testcase classname="cublas f32" name="36x13x178,alpha=2,beta=0.5,ld-multiple=8,nan-guards,nan-c,seed=4298"></testcase>
<testcase classname="cublas f32" name="132x257x17,alpha=0.5,beta=-1.5,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4299"></testcase>
<testcase classname="cublas f32" name="128x256x51,alpha=1.5,layout=crr,nan-guards,nan-c,seed=4300"></testcase>
<testcase classname="cublas f32" name="224x48x44,alpha=-1,beta=-1,layout=rrc,nan-guards,nan-c,seed=4301"></testcase>
<testcase classname="cublas f32" name="160x260x72,alpha=-1,beta=0.75,pad=16:3:33,offset=1:3:0,nan-guards,nan-c,seed=4302"></testcase>
<testcase classname="cublas f32" name="136x128x113,alpha=2,layout=rcc,nan-guards,nan-c,seed=4303"></testcase>
<testcase classname="cublas f32" name="258x16x257,alpha=-1,beta=-1,layout=rcr,pad=33:3:7,offset=4:1:3,nan-guards,nan-c,seed=4304"></testcase>
<testcase classname="cublas f32" name="258x160x67,nan-guards,nan-c,seed=4305"></testcase>
<testcase classname="cublas f32" name="648x770x15,alpha=1.5,nan-guards,nan-c,seed=4306"></testcase>
<testcase classname="cublas f32" name="55x64x40,alpha=0.5,beta=0.75,nan-guards,nan-c,seed=4307"></testcase>
<testcase classname="cublas f32" name="260x68x258,alpha=2,pad=2:4:1,offset=2:2:4,nan-guards,nan-c,seed=4308"></testcase>
<testcase classname="cublas f32" name="163x32x63,alpha=2,layout=crc,pad=8:0:8,offset=0:3:0,nan-guards,nan-c,seed=4309"></testcase>
<testcase classname="cublas f32" name="640x515x13,alpha=2,beta=2,pad=0:8:33,offset=8:8:1,nan-guards,nan-c,seed=4310"></testcase>
<testcase classname="cublas f32" name="128x72x192,alpha=-0.75,beta=0.75,nan-guards,nan-c,seed=4311"></testcase>
<testcase classname="cublas f32" name="130x128x161,alpha=-0.75,beta=0.5,nan-guards,nan-c,seed=4312"></testcase>
<testcase classname="cublas f32" name="195x24x147,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4313"></testcase>
<testcase classname="cublas f32" name="12x8x8,alpha=2,beta=1,nan-guards,nan-c,seed=4314"></testcase>
<testcase classname="cublas f32" name="195x256x161,alpha=1.5,beta=0.5,layout=rcc,pad=4:8:3,offset=4:8:0,nan-guards,nan-c,seed=4315"></testcase>
<testcase classname="cublas f32" name="63x72x132,alpha=-0.75,beta=0.5,layout=ccr,pad=2:1:4,offset=4:1:0,nan-guards,nan-c,seed=4316"></testcase>
<testcase classname="cublas f32" name="31x8x8,nan-guards,nan-c,seed=4317"></testcase>
<testcase classname="cublas f32" name="128x28x31,alpha=-0.75,layout=rrc,pad=16:33:7,offset=4:8:8,nan-guards,nan-c,seed=4318"></testcase>
<testcase classname="cublas f32" name="258x12x8,alpha=1.5,beta=-1.5,layout=ccc,pad=7:7:0,offset=4:4:4,nan-guards,nan-c,seed=4319"></testcase>
<testcase classname="cublas f32" name="19x258x255,nan-guards,nan-c,seed=4320"></testcase>
<testcase classname="cublas f32" name="100x82x258,alpha=-0.75,beta=0.5,layout=crc,pad=4:33:1,offset=8:1:0,nan-guards,nan-c,seed=4321"></testcase>
<testcase classname="cublas f32" name="64x34x898,alpha=2,beta=-1.5,nan-guards,nan-c,seed=4322"></testcase>
<testcase classname="cublas f32" name="48x131x90,nan-guards,nan-c,seed=4323"></testcase>
<testcase classname="cublas f32" name="196x11x1,alpha=-1,beta=-1,layout=ccr,nan-guards,nan-c,seed=4324"></testcase>
<testcase classname="cublas f32" name="130x35x257,layout=rrc,nan-guards,nan-c,seed=4325"></testcase>
<testcase classname="cublas f32" name="114x100x152,alpha=-0.75,beta=1,layout=rcr,nan-guards,nan-c,seed=4326"></testcase>
<testcase classname="cublas f32" name="6x8x24,alpha=2,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4327"></testcase>
<testcase classname="cublas f32" name="97x72x180,layout=rrc,pad=1:3:0,nan-guards,nan-c,seed=4328"></testcase>
<testcase classname="cublas f32" name="168x72x130,nan-guards,nan-c,seed=4329"></testcase>
<testcase classname="cublas f32" name="43x32x8,alpha=2,beta=2,layout=crr,nan-guards,nan-c,seed=4330"></testcase>
<testcase classname="cublas f32" name="131x257x255,alpha=0.5,layout=crc,pad=1:7:1,offset=4:3:4,nan-guards,nan-c,seed=4331"></testcase>
<testcase classname="cublas f32" name="12x177x116,alpha=-0.75,beta=-1,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4332"></testcase>
<testcase classname="cublas f32" name="129x129x257,layout=ccc,pad=3:8:16,offset=4:3:1,nan-guards,nan-c,seed=4333"></testcase>
<testcase classname="cublas f32" name="160x16x897,alpha=-1,beta=-1.5,layout=rcc,pad=1:8:7,offset=4:4:3,nan-guards,nan-c,seed=4334"></testcase>
<testcase classname="cublas f32" name="128x176x128,alpha=-1,beta=2,layout=crc,nan-guards,nan-c,seed=4335"></testcase>
<testcase classname="cublas f32" name="15x83x83,layout=ccr,pad=1:16:33,nan-guards,nan-c,seed=4336"></testcase>
<testcase classname="cublas f32" name="51x11x128,pad=1:33:2,nan-guards,nan-c,seed=4337"></testcase>
<testcase classname="cublas f32" name="40x128x353,nan-guards,nan-c,seed=4338"></testcase>
<testcase classname="cublas f32" name="48x260x72,alpha=0.5,layout=crr,nan-guards,nan-c,seed=4339"></testcase>
<testcase classname="cublas f32" name="89x9x48,layout=crc,pad=7:1:8,nan-guards,nan-c,seed=4340"></testcase>
<testcase classname="cublas f32" name="264x258x3,pad=2:1:0,nan-guards,nan-c,seed=4341"></testcase>
<testcase classname="cublas f32" name="772x175x9,layout=ccc,pad=4:16:16,nan-guards,nan-c,seed=4342"></testcase>
<testcase classname="cublas f32" name="35x2x3,alpha=1.5,beta=0.75,nan-guards,nan-c,seed=4343"></testcase>
<testcase classname="cublas f32" name="36x24x56,alpha=-1,beta=-1,layout=rcc,nan-guards,nan-c,seed=4344"></testcase>
<testcase classname="cublas f32" name="32x196x75,alpha=-0.75,beta=-1.5,layout=ccr,pad=33:3:0,offset=8:1:2,nan-guards,nan-c,seed=4345"></testcase>
<testcase classname="cublas f32" name="48x15x2,beta=-1.5,layout=rcc,nan-guards,nan-c,seed=4346"></testcase>
<testcase classname="cublas f32" name="196x128x48,alpha=-1,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4347"></testcase>
<testcase classname="cublas f32" name="1x99x6,layout=rcr,pad=4:0:33,nan-guards,nan-c,seed=4348"></testcase>
<testcase classname="cublas f32" name="112x60x116,nan-guards,nan-c,seed=4349"></testcase>
<testcase classname="cublas f32" name="16x128x6,alpha=2,layout=ccr,nan-guards,nan-c,seed=4350"></testcase>
<testcase classname="cublas f32" name="67x128x51,beta=2,layout=rcc,pad=2:33:1,offset=3:1:4,nan-guards,nan-c,seed=4351"></testcase>
<testcase classname="cublas f32" name="99x11x168,alpha=-1,beta=1,nan-guards,nan-c,seed=4352"></testcase>
<testcase classname="cublas f32" name="3x179x97,nan-guards,nan-c,seed=4353"></testcase>
<testcase classname="cublas f32" name="52x128x97,nan-guards,nan-c,seed=4354"></testcase>
<testcase classname="cublas f32" name="64x32x146,alpha=-0.75,layout=ccr,pad=1:16:7,offset=1:3:2,nan-guards,nan-c,seed=4355"></testcase>
<testcase classname="cublas f32" name="4x41x41,alpha=-0.75,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4356"></testcase>
<testcase classname="cublas f32" name="129x16x131,alpha=-0.75,beta=0.5,layout=crc,pad=7:1:1,offset=2:4:2,nan-guards,nan-c,seed=4357"></testcase>
<testcase classname="cublas f32" name="769x4x8,alpha=-1,pad=3:3:1,offset=8:0:8,nan-guards,nan-c,seed=4358"></testcase>
<testcase classname="cublas f32" name="264x128x228,layout=rrc,pad=16:1:1,nan-guards,nan-c,seed=4359"></testcase>
<testcase classname="cublas f32" name="127x25x13,layout=crc,pad=3:4:7,nan-guards,nan-c,seed=4360"></testcase>
<testcase classname="cublas f32" name="160x162x129,nan-guards,nan-c,seed=4361"></testcase>
<testcase classname="cublas f32" name="7x111x195,beta=-1.5,layout=ccc,pad=4:0:1,offset=8:2:4,nan-guards,nan-c,seed=4362"></testcase>
<testcase classname="cublas f32" name="162x13x180,alpha=2,beta=0.5,ld-multiple=8,nan-guards,nan-c,seed=4363"></testcase>
<testcase classname="cublas f32" name="24x179x68,layout=rcr,pad=1:7:1,nan-guards,nan-c,seed=4364"></testcase>
<testcase classname="cublas f32" name="10x11x264,alpha=2,layout=crr,pad=1:2:8,offset=8:8:4,nan-guards,nan-c,seed=4365"></testcase>
<testcase classname="cublas f32" name="40x100x452,alpha=-1,beta=0.5,nan-guards,nan-c,seed=4366"></testcase>
<testcase classname="cublas f32" name="44x90x18,alpha=-1,layout=rcr,pad=4:7:8,offset=8:3:4,nan-guards,nan-c,seed=4367"></testcase>
<testcase classname="cublas f32" name="88x168x48,alpha=1.5,nan-guards,nan-c,seed=4368"></testcase>
<testcase classname="cublas f32" name="264x24x5,alpha=2,beta=-1.5,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4369"></testcase>
<testcase classname="cublas f32" name="767x191x136,alpha=-0.75,beta=2,layout=crc,pad=33:1:2,offset=8:2:1,nan-guards,nan-c,seed=4370"></testcase>
<testcase classname="cublas f32" name="47x256x128,alpha=1.5,layout=rcc,nan-guards,nan-c,seed=4371"></testcase>
<testcase classname="cublas f32" name="177x36x96,nan-guards,nan-c,seed=4372"></testcase>
<testcase classname="cublas f32" name="161x96x51,alpha=-1,layout=rcc,nan-guards,nan-c,seed=4373"></testcase>
<testcase classname="cublas f32" name="88x5x32,alpha=2,beta=0.5,layout=crc,nan-guards,nan-c,seed=4374"></testcase>
<testcase classname="cublas f32" name="256x83x43,alpha=1.5,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4375"></testcase>
<testcase classname="cublas f32" name="256x7x255,layout=crc,pad=16:3:0,nan-guards,nan-c,seed=4376"></testcase>
<testcase classname="cublas f32" name="130x33x11,nan-guards,nan-c,seed=4377"></testcase>
<testcase classname="cublas f32" name="33x49x160,alpha=-1,beta=0.75,nan-guards,nan-c,seed=4378"></testcase>
<testcase classname="cublas f32" name="34x264x67,alpha=0.5,beta=-1.5,layout=rcc,pad=4:33:7,offset=3:4:4,nan-guards,nan-c,seed=4379"></testcase>
<testcase classname="cublas f32" name="79x136x64,nan-guards,nan-c,seed=4380"></testcase>
<testcase classname="cublas f32" name="127x21x98,layout=rcc,pad=3:1:1,nan-guards,nan-c,seed=4381"></testcase>
<testcase classname="cublas f32" name="43x7x10,alpha=-0.75,beta=0.75,layout=crr,pad=4:1:1,offset=1:1:2,nan-guards,nan-c,seed=4382"></testcase>
<testcase classname="cublas f32" name="40x20x4,alpha=0.5,layout=rcr,pad=1:8:8,offset=8:0:8,nan-guards,nan-c,seed=4383"></testcase>
<testcase classname="cublas f32" name="83x180x260,alpha=2,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4384"></testcase>
<testcase classname="cublas f32" name="16x256x18,layout=crr,pad=4:7:4,nan-guards,nan-c,seed=4385"></testcase>
<testcase classname="cublas f32" name="5x33x193,alpha=2,beta=1,nan-guards,nan-c,seed=4386"></testcase>
<testcase classname="cublas f32" name="130x224x255,alpha=-0.75,beta=1,nan-guards,nan-c,seed=4387"></testcase>
<testcase classname="cublas f32" name="130x64x20,alpha=2,beta=2,nan-guards,nan-c,seed=4388"></testcase>
<testcase classname="cublas f32" name="8x63x5,alpha=-0.75,beta=-1,layout=rrc,nan-guards,nan-c,seed=4389"></testcase>
<testcase classname="cublas f32" name="80x8x8,alpha=-1,beta=2,layout=rrc,nan-guards,nan-c,seed=4390"></testcase>
<testcase classname="cublas f32" name="64x127x63,nan-guards,nan-c,seed=4391"></testcase>
<testcase classname="cublas f32" name="160x129x256,alpha=0.5,beta=0.75,layout=ccr,pad=0:0:33,offset=3:2:1,nan-guards,nan-c,seed=4392"></testcase>
<testcase classname="cublas f32" name="64x104x35,nan-guards,nan-c,seed=4393"></testcase>
<testcase classname="cublas f32" name="68x232x387,alpha=2,beta=0.75,layout=crc,nan-guards,nan-c,seed=4394"></testcase>
<testcase classname="cublas f32" name="91x32x160,beta=0.75,layout=crc,pad=4:16:7,offset=0:0:8,nan-guards,nan-c,seed=4395"></testcase>
<testcase classname="cublas f32" name="8x176x8,alpha=1.5,beta=1,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4396"></testcase>
<testcase classname="cublas f32" name="257x8x42,alpha=-1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4397"></testcase>
<testcase classname="cublas f32" name="38x16x66,nan-guards,nan-c,seed=4398"></testcase>
<testcase classname="cublas f32" name="43x136x83,nan-guards,nan-c,seed=4399"></testcase>
<testcase classname="cublas f32" name="128x17x129,alpha=0.5,beta=0.5,nan-guards,nan-c,seed=4400"></testcase>
<testcase classname="cublas f32" name="160x98x14,pad=16:16:16,nan-guards,nan-c,seed=4401"></testcase>
<testcase classname="cublas f32" name="44x136x576,nan-guards,nan-c,seed=4402"></testcase>
<testcase classname="cublas f32" name="6x7x258,layout=crc,pad=1:4:0,nan-guards,nan-c,seed=4403"></testcase>
<testcase classname="cublas f32" name="49x39x7,nan-guards,nan-c,seed=4404"></testcase>
<testcase classname="cublas f32" name="179x96x32,alpha=2,beta=-1,layout=crc,pad=1:4:7,offset=0:8:1,nan-guards,nan-c,seed=4405"></testcase>
<testcase classname="cublas f32" name="17x703x67,nan-guards,nan-c,seed=4406"></testcase>
<testcase classname="cublas f32" name="6x159x160,alpha=-1,beta=0.75,nan-guards,nan-c,seed=4407"></testcase>
<testcase classname="cublas f32" name="52x14x130,layout=crr,pad=3:4:2,nan-guards,nan-c,seed=4408"></testcase>
<testcase classname="cublas f32" name="129x66x255,beta=-1,layout=rrc,nan-guards,nan-c,seed=4409"></testcase>
<testcase classname="cublas f32" name="257x577x383,alpha=1.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4410"></testcase>
<testcase classname="cublas f32" name="5x8x104,alpha=-1,beta=-1.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4411"></testcase>
<testcase classname="cublas f32" name="112x98x100,nan-guards,nan-c,seed=4412"></testcase>
<testcase classname="cublas f32" name="131x132x256,nan-guards,nan-c,seed=4413"></testcase>
<testcase classname="cublas f32" name="58x37x161,nan-guards,nan-c,seed=4414"></testcase>
<testcase classname="cublas f32" name="7x33x11,alpha=-0.75,nan-guards,nan-c,seed=4415"></testcase>
<testcase classname="cublas f32" name="129x5x160,alpha=1.5,beta=0.5,pad=1:1:3,offset=1:8:3,nan-guards,nan-c,seed=4416"></testcase>
<testcase classname="cublas f32" name="64x68x127,alpha=2,ld-multiple=8,nan-guards,nan-c,seed=4417"></testcase>
<testcase classname="cublas f32" name="515x65x20,nan-guards,nan-c,seed=4418"></testcase>
<testcase classname="cublas f32" name="41x184x131,beta=-1.5,nan-guards,nan-c,seed=4419"></testcase>
<testcase classname="cublas f32" name="6x64x136,alpha=1.5,layout=ccc,pad=4:7:33,offset=1:2:8,nan-guards,nan-c,seed=4420"></testcase>
<testcase classname="cublas f32" name="99x12x130,alpha=-1,beta=-1.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4421"></testcase>
<testcase classname="cublas f32" name="64x32x45936,alpha=0.5,beta=1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4422"></testcase>
<testcase classname="cublas f32" name="32x24x8464,alpha=2,beta=-1.5,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4423"></testcase>
<testcase classname="cublas f32" name="35x1x31361,nan-guards,nan-c,seed=4424"></testcase>
<testcase classname="cublas f32" name="35x35x16904,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4425"></testcase>
<testcase classname="cublas f32" name="24x64x3522,alpha=1.5,beta=0.75,nan-guards,nan-c,seed=4426"></testcase>
<testcase classname="cublas f32" name="48x32x25399,alpha=2,beta=0.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4427"></testcase>
<testcase classname="cublas f32" name="8x16x2050,alpha=2,beta=2,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4428"></testcase>
<testcase classname="cublas f32" name="16x16x9415,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4429"></testcase>
<testcase classname="cublas f32" name="128x32x54216,layout=rrc,pad=16:4:7,nan-guards,nan-c,seed=4430"></testcase>
<testcase classname="cublas f32" name="32x64x11969,alpha=-1,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4431"></testcase>
<testcase classname="cublas f32" name="16x32x4506,layout=rcr,pad=8:4:1,nan-guards,nan-c,seed=4432"></testcase>
<testcase classname="cublas f32" name="64x48x8456,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4433"></testcase>
<testcase classname="cublas f32" name="64x35x8321,alpha=-0.75,beta=-1.5,nan-guards,nan-c,seed=4434"></testcase>
<testcase classname="cublas f32" name="13x1x16132,alpha=2,beta=1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4435"></testcase>
<testcase classname="cublas f32" name="64x16x17604,alpha=-0.75,beta=0.75,layout=crc,pad=1:1:7,offset=2:3:4,nan-guards,nan-c,seed=4436"></testcase>
<testcase classname="cublas f32" name="35x128x33402,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4437"></testcase>
<testcase classname="cublas f32" name="8x1x8080,alpha=-1,beta=1,nan-guards,nan-c,seed=4438"></testcase>
<testcase classname="cublas f32" name="13x32x10565,alpha=0.5,beta=0.75,ld-multiple=8,nan-guards,nan-c,seed=4439"></testcase>
<testcase classname="cublas f32" name="128x16x7297,alpha=-1,beta=0.5,layout=ccr,pad=16:8:1,offset=8:8:1,nan-guards,nan-c,seed=4440"></testcase>
<testcase classname="cublas f32" name="32x8x16131,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4441"></testcase>
<testcase classname="cublas f32" name="24x16x14103,alpha=1.5,beta=0.5,layout=rcc,pad=33:7:16,offset=2:1:8,nan-guards,nan-c,seed=4442"></testcase>
<testcase classname="cublas f32" name="32x64x9857,alpha=1.5,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4443"></testcase>
<testcase classname="cublas f32" name="64x64x42243,alpha=0.5,layout=rcr,nan-guards,nan-c,seed=4444"></testcase>
<testcase classname="cublas f32" name="64x16x3080,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4445"></testcase>
<testcase classname="cublas f32" name="24x16x11460,alpha=2,beta=-1.5,nan-guards,nan-c,seed=4446"></testcase>
<testcase classname="cublas f32" name="64x128x49332,alpha=-1,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4447"></testcase>
<testcase classname="cublas f32" name="1x8x7041,layout=rrc,pad=7:4:4,nan-guards,nan-c,seed=4448"></testcase>
<testcase classname="cublas f32" name="8x48x8391,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4449"></testcase>
<testcase classname="cublas f32" name="8x35x7056,beta=0.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4450"></testcase>
<testcase classname="cublas f32" name="32x64x23041,alpha=2,beta=-1,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4451"></testcase>
<testcase classname="cublas f32" name="128x64x23709,nan-guards,nan-c,seed=4452"></testcase>
<testcase classname="cublas f32" name="24x24x49282,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4453"></testcase>
<testcase classname="cublas f32" name="8x128x57608,alpha=2,beta=1,layout=crc,pad=1:7:3,offset=2:3:3,nan-guards,nan-c,seed=4454"></testcase>
<testcase classname="cublas f32" name="13x35x45191,alpha=2,beta=2,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4455"></testcase>
<testcase classname="cublas f32" name="32x64x9858,layout=crc,pad=8:4:8,nan-guards,nan-c,seed=4456"></testcase>
<testcase classname="cublas f32" name="32x24x43200,ld-multiple=8,nan-guards,nan-c,seed=4457"></testcase>
<testcase classname="cublas f32" name="128x24x21382,layout=ccr,pad=3:4:16,nan-guards,nan-c,seed=4458"></testcase>
<testcase classname="cublas f32" name="8x32x7687,beta=1,ld-multiple=8,nan-guards,nan-c,seed=4459"></testcase>
<testcase classname="cublas f32" name="64x64x27649,layout=rrc,pad=0:8:1,nan-guards,nan-c,seed=4460"></testcase>
<testcase classname="cublas f32" name="16x13x5509,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4461"></testcase>
<testcase classname="cublas f32" name="13x8x2878,alpha=-0.75,beta=0.75,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4462"></testcase>
<testcase classname="cublas f32" name="16x32x9222,alpha=1.5,beta=0.75,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4463"></testcase>
<testcase classname="cublas f32" name="35x32x3908,nan-guards,nan-c,seed=4464"></testcase>
<testcase classname="cublas f32" name="35x64x17287,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4465"></testcase>
<testcase classname="cublas f32" name="32x64x14408,nan-guards,nan-c,seed=4466"></testcase>
<testcase classname="cublas f32" name="13x35x30263,alpha=-1,beta=2,ld-multiple=8,nan-guards,nan-c,seed=4467"></testcase>
<testcase classname="cublas f32" name="8x32x7685,alpha=0.5,beta=-1,nan-guards,nan-c,seed=4468"></testcase>
<testcase classname="cublas f32" name="128x35x17281,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4469"></testcase>
<testcase classname="cublas f32" name="24x24x11076,beta=-1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4470"></testcase>
<testcase classname="cublas f32" name="13x64x38408,beta=0.5,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4471"></testcase>
<testcase classname="cublas f32" name="16x16x36312,alpha=0.5,beta=2,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4472"></testcase>
<testcase classname="cublas f32" name="8x32x41667,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4473"></testcase>
<testcase classname="cublas f32" name="64x48x3848,layout=ccr,pad=16:8:4,nan-guards,nan-c,seed=4474"></testcase>
<testcase classname="cublas f32" name="1x16x12804,alpha=-1,beta=2,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4475"></testcase>
<testcase classname="cublas f32" name="8x16x2689,alpha=-1,layout=rrc,nan-guards,nan-c,seed=4476"></testcase>
<testcase classname="cublas f32" name="32x48x25652,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4477"></testcase>
<testcase classname="cublas f32" name="8x8x56321,nan-guards,nan-c,seed=4478"></testcase>
<testcase classname="cublas f32" name="13x64x4162,alpha=1.5,beta=0.5,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4479"></testcase>
<testcase classname="cublas f32" name="128x48x46088,nan-guards,nan-c,seed=4480"></testcase>
<testcase classname="cublas f32" name="48x35x4612,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4481"></testcase>
<testcase classname="cublas f32" name="24x8x30596,layout=rrc,pad=2:33:3,nan-guards,nan-c,seed=4482"></testcase>
<testcase classname="cublas f32" name="8x35x46088,alpha=-0.75,beta=-1,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4483"></testcase>
<testcase classname="cublas f32" name="32x64x4816,pad=1:1:3,nan-guards,nan-c,seed=4484"></testcase>
<testcase classname="cublas f32" name="48x64x7171,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4485"></testcase>
<testcase classname="cublas f32" name="13x13x59138,alpha=-0.75,beta=-1,layout=crr,pad=1:4:1,offset=3:1:1,nan-guards,nan-c,seed=4486"></testcase>
<testcase classname="cublas f32" name="64x128x59186,alpha=-0.75,beta=2,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4487"></testcase>
<testcase classname="cublas f32" name="64x64x26629,alpha=-0.75,beta=0.5,layout=rcc,nan-guards,nan-c,seed=4488"></testcase>
<testcase classname="cublas f32" name="48x32x15367,ld-multiple=8,nan-guards,nan-c,seed=4489"></testcase>
<testcase classname="cublas f32" name="8x32x12101,alpha=0.5,beta=-1,nan-guards,nan-c,seed=4490"></testcase>
<testcase classname="cublas f32" name="13x64x4993,ld-multiple=8,nan-guards,nan-c,seed=4491"></testcase>
<testcase classname="cublas f32" name="48x8x11561,alpha=-0.75,beta=1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4492"></testcase>
<testcase classname="cublas f32" name="32x16x48006,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4493"></testcase>
<testcase classname="cublas f32" name="1x24x7554,alpha=0.5,beta=2,layout=crr,nan-guards,nan-c,seed=4494"></testcase>
<testcase classname="cublas f32" name="64x1x45064,alpha=1.5,beta=-1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4495"></testcase>
<testcase classname="cublas f32" name="32x8x8976,alpha=-0.75,beta=0.5,layout=crc,pad=3:33:33,offset=1:3:1,nan-guards,nan-c,seed=4496"></testcase>
<testcase classname="cublas f32" name="64x64x27881,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4497"></testcase>
<testcase classname="cublas f32" name="24x32x3841,nan-guards,nan-c,seed=4498"></testcase>
<testcase classname="cublas f32" name="35x8x24642,beta=0.75,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4499"></testcase>
<testcase classname="cublas f32" name="48x32x2947,layout=crr,pad=1:7:1,nan-guards,nan-c,seed=4500"></testcase>
<testcase classname="cublas f32" name="128x64x53768,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4501"></testcase>
<testcase classname="cublas f32" name="1x24x48062,alpha=0.5,beta=-1.5,layout=rcr,pad=7:2:0,offset=1:3:4,nan-guards,nan-c,seed=4502"></testcase>
<testcase classname="cublas f32" name="16x24x35522,alpha=1.5,beta=-1.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4503"></testcase>
<testcase classname="cublas f32" name="48x8x38401,alpha=1.5,pad=33:1:3,offset=1:8:0,nan-guards,nan-c,seed=4504"></testcase>
<testcase classname="cublas f32" name="24x32x33601,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4505"></testcase>
<testcase classname="cublas f32" name="8x128x6470,alpha=2,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4506"></testcase>
<testcase classname="cublas f32" name="35x16x9858,alpha=0.5,beta=2,ld-multiple=8,nan-guards,nan-c,seed=4507"></testcase>
<testcase classname="cublas f32" name="8x8x4240,alpha=2,layout=crr,pad=1:1:1,offset=1:1:2,nan-guards,nan-c,seed=4508"></testcase>
<testcase classname="cublas f32" name="8x8x7490,ld-multiple=8,nan-guards,nan-c,seed=4509"></testcase>
<testcase classname="cublas f32" name="1x48x7042,alpha=0.5,beta=-1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4510"></testcase>
<testcase classname="cublas f32" name="13x8x10566,alpha=2,beta=1,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4511"></testcase>
<testcase classname="cublas f32" name="128x8x8952,alpha=1.5,beta=0.5,layout=rrc,pad=3:8:1,offset=1:3:1,nan-guards,nan-c,seed=4512"></testcase>
<testcase classname="cublas f32" name="24x16x53765,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4513"></testcase>
<testcase classname="cublas f32" name="1x16x12674,layout=rrc,pad=33:4:33,nan-guards,nan-c,seed=4514"></testcase>
<testcase classname="cublas f32" name="8x13x31942,alpha=-0.75,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4515"></testcase>
<testcase classname="cublas f32" name="32x64x24648,nan-guards,nan-c,seed=4516"></testcase>
<testcase classname="cublas f32" name="8x1x53807,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4517"></testcase>
<testcase classname="cublas f32" name="32x32x5575,layout=rcc,nan-guards,nan-c,seed=4518"></testcase>
<testcase classname="cublas f32" name="16x128x10566,beta=0.75,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4519"></testcase>
<testcase classname="cublas f32" name="35x8x6725,layout=rcr,pad=1:3:8,nan-guards,nan-c,seed=4520"></testcase>
<testcase classname="cublas f32" name="13x16x40899,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4521"></testcase>
<testcase classname="cublas f32" name="32x128x57646,beta=-1.5,layout=rcr,pad=0:0:1,offset=4:1:1,nan-guards,nan-c,seed=4522"></testcase>
<testcase classname="cublas f32" name="64x13x31684,beta=1,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4523"></testcase>
<testcase classname="cublas f32" name="64x8x6536,alpha=-1,beta=0.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4524"></testcase>
<testcase classname="cublas f32" name="48x64x11521,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4525"></testcase>
<testcase classname="cublas f32" name="16x16x5634,pad=1:3:8,nan-guards,nan-c,seed=4526"></testcase>
<testcase classname="cublas f32" name="16x1x23810,alpha=2,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4527"></testcase>
<testcase classname="cublas f32" name="64x8x48388,alpha=-1,beta=-1.5,layout=crr,pad=3:3:16,offset=0:1:1,nan-guards,nan-c,seed=4528"></testcase>
<testcase classname="cublas f32" name="13x8x23234,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4529"></testcase>
<testcase classname="cublas f32" name="32x32x32065,alpha=-0.75,beta=1,layout=rcr,pad=0:1:1,offset=2:1:1,nan-guards,nan-c,seed=4530"></testcase>
<testcase classname="cublas f32" name="32x32x52801,alpha=-0.75,beta=0.75,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4531"></testcase>
<testcase classname="cublas f32" name="8x64x19249,alpha=0.5,beta=-1,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4532"></testcase>
<testcase classname="cublas f32" name="8x64x36552,ld-multiple=8,nan-guards,nan-c,seed=4533"></testcase>
<testcase classname="cublas f32" name="48x32x14088,alpha=0.5,beta=-1.5,nan-guards,nan-c,seed=4534"></testcase>
<testcase classname="cublas f32" name="13x13x6915,alpha=-0.75,ld-multiple=8,nan-guards,nan-c,seed=4535"></testcase>
<testcase classname="cublas f32" name="1x128x7237,nan-guards,nan-c,seed=4536"></testcase>
<testcase classname="cublas f32" name="64x24x40359,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4537"></testcase>
<testcase classname="cublas f32" name="24x24x22408,alpha=2,beta=0.5,nan-guards,nan-c,seed=4538"></testcase>
<testcase classname="cublas f32" name="35x32x9794,alpha=1.5,beta=0.5,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4539"></testcase>
<testcase classname="cublas f32" name="24x35x48392,beta=2,layout=rrc,pad=4:8:0,offset=4:0:4,nan-guards,nan-c,seed=4540"></testcase>
<testcase classname="cublas f32" name="32x64x38021,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4541"></testcase>
<testcase classname="cublas f32" name="128x16x14396,alpha=1.5,layout=ccr,pad=7:0:4,offset=4:1:0,nan-guards,nan-c,seed=4542"></testcase>
<testcase classname="cublas f32" name="8x48x10568,beta=2,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4543"></testcase>
<testcase classname="cublas f32" name="48x64x31696,alpha=-1,beta=0.5,layout=crc,pad=3:4:16,offset=0:1:1,nan-guards,nan-c,seed=4544"></testcase>
<testcase classname="cublas f32" name="1x1x42434,ld-multiple=8,nan-guards,nan-c,seed=4545"></testcase>
<testcase classname="cublas f32" name="48x8x15367,nan-guards,nan-c,seed=4546"></testcase>
<testcase classname="cublas f32" name="64x8x43219,alpha=2,beta=1,ld-multiple=8,nan-guards,nan-c,seed=4547"></testcase>
<testcase classname="cublas f32" name="16x32x9473,beta=0.5,layout=crc,nan-guards,nan-c,seed=4548"></testcase>
<testcase classname="cublas f32" name="48x128x4227,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4549"></testcase>
<testcase classname="cublas f32" name="1x8x59138,layout=ccc,pad=4:7:3,nan-guards,nan-c,seed=4550"></testcase>
<testcase classname="cublas f32" name="64x64x13896,alpha=2,beta=2,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4551"></testcase>
<testcase classname="cublas f32" name="24x8x9631,alpha=1.5,beta=0.75,layout=crc,pad=33:1:8,offset=4:0:0,nan-guards,nan-c,seed=4552"></testcase>
<testcase classname="cublas f32" name="32x13x3845,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4553"></testcase>
<testcase classname="cublas f32" name="16x64x9794,alpha=1.5,layout=rcr,pad=33:33:0,offset=0:8:8,nan-guards,nan-c,seed=4554"></testcase>
<testcase classname="cublas f32" name="48x16x35216,alpha=1.5,beta=1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4555"></testcase>
<testcase classname="cublas f32" name="48x16x50693,beta=0.75,ld-multiple=8,nan-guards,nan-c,seed=4556"></testcase>
<testcase classname="cublas f32" name="64x48x4528,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4557"></testcase>
<testcase classname="cublas f32" name="1x16x15368,nan-guards,nan-c,seed=4558"></testcase>
<testcase classname="cublas f32" name="32x64x42241,beta=0.75,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4559"></testcase>
<testcase classname="cublas f32" name="8x16x14024,alpha=-1,beta=-1,layout=rcr,nan-guards,nan-c,seed=4560"></testcase>
<testcase classname="cublas f32" name="16x16x47045,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4561"></testcase>
<testcase classname="cublas f32" name="24x64x11582,nan-guards,nan-c,seed=4562"></testcase>
<testcase classname="cublas f32" name="48x8x8391,alpha=1.5,beta=-1,ld-multiple=8,nan-guards,nan-c,seed=4563"></testcase>
<testcase classname="cublas f32" name="32x8x13832,layout=ccr,pad=16:4:7,nan-guards,nan-c,seed=4564"></testcase>
<testcase classname="cublas f32" name="128x32x4816,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4565"></testcase>
<testcase classname="cublas f32" name="64x24x3330,alpha=2,pad=3:4:16,offset=2:4:2,nan-guards,nan-c,seed=4566"></testcase>
<testcase classname="cublas f32" name="16x8x40367,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4567"></testcase>
<testcase classname="cublas f32" name="35x48x37638,nan-guards,nan-c,seed=4568"></testcase>
<testcase classname="cublas f32" name="16x64x39745,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4569"></testcase>
<testcase classname="cublas f32" name="128x16x24006,beta=0.75,nan-guards,nan-c,seed=4570"></testcase>
<testcase classname="cublas f32" name="13x13x7042,alpha=-0.75,beta=-1.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4571"></testcase>
<testcase classname="cublas f32" name="48x1x22912,alpha=2,layout=rcr,pad=16:8:8,offset=8:8:1,nan-guards,nan-c,seed=4572"></testcase>
<testcase classname="cublas f32" name="32x48x14401,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4573"></testcase>
<testcase classname="cublas f32" name="24x1x6723,alpha=-0.75,beta=2,pad=1:16:0,offset=4:1:1,nan-guards,nan-c,seed=4574"></testcase>
<testcase classname="cublas f32" name="32x8x11335,alpha=2,beta=-1.5,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4575"></testcase>
<testcase classname="cublas f32" name="128x24x34504,alpha=1.5,beta=-1,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4576"></testcase>
<testcase classname="cublas f32" name="16x16x7091,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4577"></testcase>
<testcase classname="cublas f32" name="13x8x3906,alpha=0.5,beta=0.75,nan-guards,nan-c,seed=4578"></testcase>
<testcase classname="cublas f32" name="16x16x43912,alpha=-1,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4579"></testcase>
<testcase classname="cublas f32" name="32x16x57602,beta=-1,pad=0:1:1,offset=0:2:1,nan-guards,nan-c,seed=4580"></testcase>
<testcase classname="cublas f32" name="16x24x2632,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4581"></testcase>
<testcase classname="cublas f32" name="16x32x31115,nan-guards,nan-c,seed=4582"></testcase>
<testcase classname="cublas f32" name="35x16x4611,alpha=-1,beta=-1.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4583"></testcase>
<testcase classname="cublas f32" name="16x24x21121,alpha=1.5,beta=0.5,nan-guards,nan-c,seed=4584"></testcase>
<testcase classname="cublas f32" name="128x8x3458,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4585"></testcase>
<testcase classname="cublas f32" name="64x32x51202,layout=rcc,pad=1:16:1,nan-guards,nan-c,seed=4586"></testcase>
<testcase classname="cublas f32" name="64x64x13806,alpha=-1,beta=0.5,ld-multiple=8,nan-guards,nan-c,seed=4587"></testcase>
<testcase classname="cublas f32" name="64x8x6274,alpha=1.5,beta=1,pad=1:1:1,offset=2:8:4,nan-guards,nan-c,seed=4588"></testcase>
<testcase classname="cublas f32" name="16x32x20488,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4589"></testcase>
<testcase classname="cublas f32" name="48x64x3016,beta=1,nan-guards,nan-c,seed=4590"></testcase>
<testcase classname="cublas f32" name="64x128x9232,alpha=1.5,beta=0.5,ld-multiple=8,nan-guards,nan-c,seed=4591"></testcase>
<testcase classname="cublas f32" name="16x8x6369,alpha=1.5,beta=0.75,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4592"></testcase>
<testcase classname="cublas f32" name="13x32x6278,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4593"></testcase>
<testcase classname="cublas f32" name="1x16x25345,alpha=2,beta=0.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4594"></testcase>
<testcase classname="cublas f32" name="32x16x8454,alpha=0.5,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4595"></testcase>
<testcase classname="cublas f32" name="16x64x7427,nan-guards,nan-c,seed=4596"></testcase>
<testcase classname="cublas f32" name="32x1x17306,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4597"></testcase>
<testcase classname="cublas f32" name="24x32x5128,alpha=-1,beta=0.5,layout=rcc,pad=1:1:3,offset=3:4:8,nan-guards,nan-c,seed=4598"></testcase>
<testcase classname="cublas f32" name="1x8x10823,alpha=2,beta=0.5,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4599"></testcase>
<testcase classname="cublas f32" name="8x8x26885,beta=0.75,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4600"></testcase>
<testcase classname="cublas f32" name="24x16x49281,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4601"></testcase>
<testcase classname="cublas f32" name="66000x3x5,nan-guards,nan-c,seed=4602"></testcase>
<testcase classname="cublas f32" name="5x66000x3,nan-guards,nan-c,seed=4603"></testcase>
<testcase classname="cublas f32" name="4100x17x9,nan-guards,nan-c,seed=4604"></testcase>
<testcase classname="cublas f32" name="9x4100x17,nan-guards,nan-c,seed=4605"></testcase>
<testcase classname="cublas f32" name="1536x1280x1024,nan-guards,nan-c,repeats=8,seed=4606"></testcase>
<testcase classname="cublas f32" name="1100x1413x777,layout=rcc,ld-multiple=8,nan-guards,nan-c,repeats=8,seed=4607"></testcase>
<testcase classname="cublas f32" name="3x5x66000,nan-guards,nan-c,seed=4608"></testcase>
<testcase classname="cublas f32" name="256x256x128,full-width,nan-guards,nan-c,seed=4609"></testcase>
<testcase classname="cublas f32" name="256x256x128,nan-guards,nan-c,reused,seed=4609"></testcase>
<testcase classname="cublas f32" name="256x256x128,zeros,nan-guards,nan-c,fence-after=abc,seed=4611"></testcase>
<testcase classname="cublas f32" name="256x256x128,non-finite,nan-guards,nan-c,fence-before=abc,seed=4612"></testcase>
<testcase classname="cublas f32" name="256x256x128,full-width,alpha=0.72916668653488159,beta=0.72916668653488159,nan-guards,nan-c,seed=4613"></testcase>
<testcase classname="cublas f32" name="256x256x128,full-width,alpha=-0.51041668653488159,nan-guards,nan-c,seed=4614"></testcase>
<testcase classname="cublas f32" name="256x256x128,full-width,beta=0.69791668653488159,nan-guards,nan-c,seed=4615"></testcase>
<testcase classname="cublas f32" name="2048x2048x1024,full-width,nan-guards,nan-c,seed=4616"></testcase>
<testcase classname="cublas f32" name="2048x2048x1024,nan-guards,nan-c,reused,seed=4616"></testcase>
<testcase classname="cublas f32" name="2048x2048x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4618"></testcase>
<testcase classname="cublas f32" name="2048x2048x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4619"></testcase>
<testcase classname="cublas f32" name="2048x2048x1024,full-width,alpha=-0.69791668653488159,beta=-0.60416668653488159,nan-guards,nan-c,seed=4620"></testcase>
<testcase classname="cublas f32" name="2048x2048x1024,full-width,alpha=-0.70833331346511841,nan-guards,nan-c,seed=4621"></testcase>
<testcase classname="cublas f32" name="2048x2048x1024,full-width,beta=-0.63541668653488159,nan-guards,nan-c,seed=4622"></testcase>
<testcase classname="cublas f32" name="1x79x95,full-width,nan-guards,nan-c,seed=4623"></testcase>
<testcase classname="cublas f32" name="1x79x95,nan-guards,nan-c,reused,seed=4623"></testcase>
<testcase classname="cublas f32" name="1x79x95,zeros,nan-guards,nan-c,fence-after=abc,seed=4625"></testcase>
<testcase classname="cublas f32" name="1x79x95,non-finite,nan-guards,nan-c,fence-before=abc,seed=4626"></testcase>
<testcase classname="cublas f32" name="1x79x95,full-width,alpha=0.55208331346511841,beta=-0.73958331346511841,nan-guards,nan-c,seed=4627"></testcase>
<testcase classname="cublas f32" name="1x79x95,full-width,alpha=-0.63541668653488159,nan-guards,nan-c,seed=4628"></testcase>
<testcase classname="cublas f32" name="1x79x95,full-width,beta=0.57291668653488159,nan-guards,nan-c,seed=4629"></testcase>
<testcase classname="cublas f32" name="1x1024x1024,full-width,nan-guards,nan-c,seed=4630"></testcase>
<testcase classname="cublas f32" name="1x1024x1024,nan-guards,nan-c,reused,seed=4630"></testcase>
<testcase classname="cublas f32" name="1x1024x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4632"></testcase>
<testcase classname="cublas f32" name="1x1024x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4633"></testcase>
<testcase classname="cublas f32" name="1x1024x1024,full-width,alpha=0.63541668653488159,beta=-0.61458331346511841,nan-guards,nan-c,seed=4634"></testcase>
<testcase classname="cublas f32" name="4x115x65,full-width,nan-guards,nan-c,seed=4635"></testcase>
<testcase classname="cublas f32" name="4x115x65,nan-guards,nan-c,reused,seed=4635"></testcase>
<testcase classname="cublas f32" name="4x115x65,zeros,nan-guards,nan-c,fence-after=abc,seed=4637"></testcase>
<testcase classname="cublas f32" name="4x115x65,non-finite,nan-guards,nan-c,fence-before=abc,seed=4638"></testcase>
<testcase classname="cublas f32" name="4x115x65,full-width,alpha=-0.58333331346511841,beta=-0.57291668653488159,nan-guards,nan-c,seed=4639"></testcase>
<testcase classname="cublas f32" name="4x115x65,full-width,alpha=0.64583331346511841,nan-guards,nan-c,seed=4640"></testcase>
<testcase classname="cublas f32" name="4x115x65,full-width,beta=0.58333331346511841,nan-guards,nan-c,seed=4641"></testcase>
<testcase classname="cublas f32" name="5x1024x1024,full-width,nan-guards,nan-c,seed=4642"></testcase>
<testcase classname="cublas f32" name="5x1024x1024,nan-guards,nan-c,reused,seed=4642"></testcase>
<testcase classname="cublas f32" name="5x1024x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4644"></testcase>
<testcase classname="cublas f32" name="5x1024x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4645"></testcase>
<testcase classname="cublas f32" name="5x1024x1024,full-width,alpha=-0.61458331346511841,beta=-0.64583331346511841,nan-guards,nan-c,seed=4646"></testcase>
<testcase classname="cublas f32" name="95x1x107,full-width,nan-guards,nan-c,seed=4647"></testcase>
<testcase classname="cublas f32" name="95x1x107,nan-guards,nan-c,reused,seed=4647"></testcase>
<testcase classname="cublas f32" name="95x1x107,zeros,nan-guards,nan-c,fence-after=abc,seed=4649"></testcase>
<testcase classname="cublas f32" name="95x1x107,non-finite,nan-guards,nan-c,fence-before=abc,seed=4650"></testcase>
<testcase classname="cublas f32" name="95x1x107,full-width,alpha=-0.66666668653488159,beta=0.63541668653488159,nan-guards,nan-c,seed=4651"></testcase>
<testcase classname="cublas f32" name="95x1x107,full-width,alpha=0.64583331346511841,nan-guards,nan-c,seed=4652"></testcase>
<testcase classname="cublas f32" name="95x1x107,full-width,beta=-0.66666668653488159,nan-guards,nan-c,seed=4653"></testcase>
<testcase classname="cublas f32" name="1024x1x1024,full-width,nan-guards,nan-c,seed=4654"></testcase>
<testcase classname="cublas f32" name="1024x1x1024,nan-guards,nan-c,reused,seed=4654"></testcase>
<testcase classname="cublas f32" name="1024x1x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4656"></testcase>
<testcase classname="cublas f32" name="1024x1x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4657"></testcase>
<testcase classname="cublas f32" name="1024x1x1024,full-width,alpha=-0.67708331346511841,beta=-0.73958331346511841,nan-guards,nan-c,seed=4658"></testcase>
<testcase classname="cublas f32" name="99x4x111,full-width,nan-guards,nan-c,seed=4659"></testcase>
<testcase classname="cublas f32" name="99x4x111,nan-guards,nan-c,reused,seed=4659"></testcase>
<testcase classname="cublas f32" name="99x4x111,zeros,nan-guards,nan-c,fence-after=abc,seed=4661"></testcase>
<testcase classname="cublas f32" name="99x4x111,non-finite,nan-guards,nan-c,fence-before=abc,seed=4662"></testcase>
<testcase classname="cublas f32" name="99x4x111,full-width,alpha=0.69791668653488159,beta=-0.73958331346511841,nan-guards,nan-c,seed=4663"></testcase>
<testcase classname="cublas f32" name="99x4x111,full-width,alpha=0.54166668653488159,nan-guards,nan-c,seed=4664"></testcase>
<testcase classname="cublas f32" name="99x4x111,full-width,beta=0.70833331346511841,nan-guards,nan-c,seed=4665"></testcase>
<testcase classname="cublas f32" name="1024x4x1024,full-width,nan-guards,nan-c,seed=4666"></testcase>
<testcase classname="cublas f32" name="1024x4x1024,nan-guards,nan-c,reused,seed=4666"></testcase>
<testcase classname="cublas f32" name="1024x4x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4668"></testcase>
<testcase classname="cublas f32" name="1024x4x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4669"></testcase>
<testcase classname="cublas f32" name="1024x4x1024,full-width,alpha=0.73958331346511841,beta=0.54166668653488159,nan-guards,nan-c,seed=4670"></testcase>
<testcase classname="cublas f32" name="83x117x0,full-width,nan-guards,nan-c,seed=4671"></testcase>
<testcase classname="cublas f32" name="83x117x0,nan-guards,nan-c,fence-after=abc,seed=4672"></testcase>
<testcase classname="cublas f32" name="83x117x0,non-finite,nan-guards,nan-c,fence-before=abc,seed=4673"></testcase>
<testcase classname="cublas f32" name="83x117x0,full-width,beta=0.66666668653488159,nan-guards,nan-c,seed=4674"></testcase>
<testcase classname="cublas f32" name="1024x1024x0,full-width,nan-guards,nan-c,seed=4675"></testcase>
<testcase classname="cublas f32" name="1024x1024x0,nan-guards,nan-c,fence-after=abc,seed=4676"></testcase>
<testcase classname="cublas f32" name="1024x1024x0,non-finite,nan-guards,nan-c,fence-before=abc,seed=4677"></testcase>
<testcase classname="cublas f32" name="1024x1024x0,full-width,beta=-0.55208331346511841,nan-guards,nan-c,seed=4678"></testcase>
<testcase classname="cublas f32" name="117x67x1,full-width,nan-guards,nan-c,seed=4679"></testcase>
<testcase classname="cublas f32" name="117x67x1,nan-guards,nan-c,reused,seed=4679"></testcase>
<testcase classname="cublas f32" name="117x67x1,zeros,nan-guards,nan-c,fence-after=abc,seed=4681"></testcase>
<testcase classname="cublas f32" name="117x67x1,non-finite,nan-guards,nan-c,fence-before=abc,seed=4682"></testcase>
<testcase classname="cublas f32" name="117x67x1,full-width,alpha=0.72916668653488159,beta=0.51041668653488159,nan-guards,nan-c,seed=4683"></testcase>
<testcase classname="cublas f32" name="117x67x1,full-width,alpha=-0.58333331346511841,nan-guards,nan-c,seed=4684"></testcase>
<testcase classname="cublas f32" name="117x67x1,full-width,beta=-0.52083331346511841,nan-guards,nan-c,seed=4685"></testcase>
<testcase classname="cublas f32" name="1024x1024x1,full-width,nan-guards,nan-c,seed=4686"></testcase>
<testcase classname="cublas f32" name="1024x1024x1,nan-guards,nan-c,reused,seed=4686"></testcase>
<testcase classname="cublas f32" name="1024x1024x1,zeros,nan-guards,nan-c,fence-after=abc,seed=4688"></testcase>
<testcase classname="cublas f32" name="1024x1024x1,non-finite,nan-guards,nan-c,fence-before=abc,seed=4689"></testcase>
<testcase classname="cublas f32" name="1024x1024x1,full-width,alpha=0.60416668653488159,beta=-0.72916668653488159,nan-guards,nan-c,seed=4690"></testcase>
<testcase classname="cublas f32" name="111x91x5,full-width,nan-guards,nan-c,seed=4691"></testcase>
<testcase classname="cublas f32" name="111x91x5,nan-guards,nan-c,reused,seed=4691"></testcase>
<testcase classname="cublas f32" name="111x91x5,zeros,nan-guards,nan-c,fence-after=abc,seed=4693"></testcase>
<testcase classname="cublas f32" name="111x91x5,non-finite,nan-guards,nan-c,fence-before=abc,seed=4694"></testcase>
<testcase classname="cublas f32" name="111x91x5,full-width,alpha=-0.61458331346511841,beta=-0.64583331346511841,nan-guards,nan-c,seed=4695"></testcase>
<testcase classname="cublas f32" name="111x91x5,full-width,alpha=0.64583331346511841,nan-guards,nan-c,seed=4696"></testcase>
<testcase classname="cublas f32" name="111x91x5,full-width,beta=0.60416668653488159,nan-guards,nan-c,seed=4697"></testcase>
<testcase classname="cublas f32" name="1024x1024x8,full-width,nan-guards,nan-c,seed=4698"></testcase>
<testcase classname="cublas f32" name="1024x1024x8,nan-guards,nan-c,reused,seed=4698"></testcase>
<testcase classname="cublas f32" name="1024x1024x8,zeros,nan-guards,nan-c,fence-after=abc,seed=4700"></testcase>
<testcase classname="cublas f32" name="1024x1024x8,non-finite,nan-guards,nan-c,fence-before=abc,seed=4701"></testcase>
<testcase classname="cublas f32" name="1024x1024x8,full-width,alpha=0.60416668653488159,beta=0.55208331346511841,nan-guards,nan-c,seed=4702"></testcase>
<testcase classname="cublas f32" name="16629x128x4,full-width,alpha=-1,beta=1,layout=ccr,pad=6:3:5,nan-guards,nan-c,seed=4703"></testcase>
<testcase classname="cublas f32" name="16629x128x4,alpha=-1,beta=1,layout=ccr,pad=6:3:5,nan-guards,nan-c,reused,seed=4703"></testcase>
<testcase classname="cublas f32" name="16629x128x4,zeros,alpha=-1,beta=1,layout=ccr,pad=6:3:5,nan-guards,nan-c,fence-after=abc,seed=4705"></testcase>
<testcase classname="cublas f32" name="16629x128x4,non-finite,alpha=-1,beta=1,layout=ccr,pad=6:3:5,nan-guards,nan-c,fence-before=abc,seed=4706"></testcase>
<testcase classname="cublas f32" name="16629x128x4,full-width,alpha=-0.73958331346511841,beta=-0.67708331346511841,layout=ccr,pad=6:3:5,nan-guards,nan-c,seed=4707"></testcase>
<testcase classname="cublas f32" name="16629x128x4,full-width,alpha=-0.70833331346511841,beta=1,layout=ccr,pad=6:3:5,nan-guards,nan-c,seed=4708"></testcase>
<testcase classname="cublas f32" name="16629x128x4,alpha=-1,layout=ccr,pad=6:3:5,nan-guards,nan-c,seed=4709"></testcase>
<testcase classname="cublas f32" name="16557x33x7,full-width,alpha=2,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,seed=4710"></testcase>
<testcase classname="cublas f32" name="16557x33x7,alpha=2,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,reused,seed=4710"></testcase>
<testcase classname="cublas f32" name="16557x33x7,zeros,alpha=2,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4712"></testcase>
<testcase classname="cublas f32" name="16557x33x7,non-finite,alpha=2,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4713"></testcase>
<testcase classname="cublas f32" name="16557x33x7,full-width,alpha=-0.63541668653488159,beta=0.70833331346511841,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,seed=4714"></testcase>
<testcase classname="cublas f32" name="16557x33x7,full-width,alpha=0.55208331346511841,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,seed=4715"></testcase>
<testcase classname="cublas f32" name="16403x32x4,full-width,beta=-1,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,seed=4716"></testcase>
<testcase classname="cublas f32" name="16403x32x4,beta=-1,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,reused,seed=4716"></testcase>
<testcase classname="cublas f32" name="16403x32x4,zeros,beta=-1,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,fence-after=abc,seed=4718"></testcase>
<testcase classname="cublas f32" name="16403x32x4,non-finite,beta=-1,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,fence-before=abc,seed=4719"></testcase>
<testcase classname="cublas f32" name="16403x32x4,full-width,alpha=0.70833331346511841,beta=-0.60416668653488159,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,seed=4720"></testcase>
<testcase classname="cublas f32" name="16403x32x4,full-width,beta=0.54166668653488159,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,seed=4721"></testcase>
<testcase classname="cublas f32" name="16403x32x4,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,seed=4722"></testcase>
<testcase classname="cublas f32" name="16613x3x4,full-width,beta=1,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4723"></testcase>
<testcase classname="cublas f32" name="16613x3x4,beta=1,layout=rcr,pad=1:3:4,nan-guards,nan-c,reused,seed=4723"></testcase>
<testcase classname="cublas f32" name="16613x3x4,zeros,beta=1,layout=rcr,pad=1:3:4,nan-guards,nan-c,fence-after=abc,seed=4725"></testcase>
<testcase classname="cublas f32" name="16613x3x4,non-finite,beta=1,layout=rcr,pad=1:3:4,nan-guards,nan-c,fence-before=abc,seed=4726"></testcase>
<testcase classname="cublas f32" name="16613x3x4,full-width,alpha=0.58333331346511841,beta=-0.51041668653488159,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4727"></testcase>
<testcase classname="cublas f32" name="16613x3x4,full-width,alpha=0.55208331346511841,beta=1,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4728"></testcase>
<testcase classname="cublas f32" name="16613x3x4,full-width,beta=-0.73958331346511841,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4729"></testcase>
<testcase classname="cublas f32" name="16613x3x4,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4730"></testcase>
<testcase classname="cublas f32" name="16399x1x4,full-width,alpha=-2,beta=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,seed=4731"></testcase>
<testcase classname="cublas f32" name="16399x1x4,alpha=-2,beta=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,reused,seed=4731"></testcase>
<testcase classname="cublas f32" name="16399x1x4,zeros,alpha=-2,beta=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4733"></testcase>
<testcase classname="cublas f32" name="16399x1x4,non-finite,alpha=-2,beta=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4734"></testcase>
<testcase classname="cublas f32" name="16399x1x4,full-width,alpha=0.57291668653488159,beta=-0.60416668653488159,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,seed=4735"></testcase>
<testcase classname="cublas f32" name="16399x1x4,alpha=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,seed=4736"></testcase>
<testcase classname="cublas f32" name="16483x0x4,beta=0.5,layout=ccc,pad=2:3:4,nan-guards,nan-c,fence-after=abc,seed=4737"></testcase>
<testcase classname="cublas f32" name="16483x0x4,beta=0.5,layout=ccc,pad=2:3:4,nan-guards,nan-c,fence-before=abc,seed=4738"></testcase>
<testcase classname="cublas f32" name="128x16559x6,full-width,alpha=-2,beta=0.5,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,seed=4739"></testcase>
<testcase classname="cublas f32" name="128x16559x6,alpha=-2,beta=0.5,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,reused,seed=4739"></testcase>
<testcase classname="cublas f32" name="128x16559x6,zeros,alpha=-2,beta=0.5,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4741"></testcase>
<testcase classname="cublas f32" name="128x16559x6,non-finite,alpha=-2,beta=0.5,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4742"></testcase>
<testcase classname="cublas f32" name="128x16559x6,full-width,alpha=0.60416668653488159,beta=0.55208331346511841,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,seed=4743"></testcase>
<testcase classname="cublas f32" name="128x16559x6,alpha=-2,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,seed=4744"></testcase>
<testcase classname="cublas f32" name="1024x101x8,full-width,beta=1,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4745"></testcase>
<testcase classname="cublas f32" name="1024x101x8,beta=1,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,reused,seed=4745"></testcase>
<testcase classname="cublas f32" name="1024x101x8,zeros,beta=1,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4747"></testcase>
<testcase classname="cublas f32" name="1024x101x8,non-finite,beta=1,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4748"></testcase>
<testcase classname="cublas f32" name="1024x101x8,full-width,alpha=-0.63541668653488159,beta=0.73958331346511841,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4749"></testcase>
<testcase classname="cublas f32" name="1024x101x8,full-width,alpha=0.51041668653488159,beta=1,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4750"></testcase>
<testcase classname="cublas f32" name="1024x101x8,full-width,beta=0.72916668653488159,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4751"></testcase>
<testcase classname="cublas f32" name="1024x101x8,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4752"></testcase>
<testcase classname="cublas f32" name="1024x64x8,full-width,alpha=-1,beta=-2,layout=ccc,pad=1:1:3,nan-guards,nan-c,seed=4753"></testcase>
<testcase classname="cublas f32" name="1024x64x8,alpha=-1,beta=-2,layout=ccc,pad=1:1:3,nan-guards,nan-c,reused,seed=4753"></testcase>
<testcase classname="cublas f32" name="1024x64x8,zeros,alpha=-1,beta=-2,layout=ccc,pad=1:1:3,nan-guards,nan-c,fence-after=abc,seed=4755"></testcase>
<testcase classname="cublas f32" name="1024x64x8,non-finite,alpha=-1,beta=-2,layout=ccc,pad=1:1:3,nan-guards,nan-c,fence-before=abc,seed=4756"></testcase>
<testcase classname="cublas f32" name="1024x64x8,full-width,alpha=-0.58333331346511841,beta=-0.70833331346511841,layout=ccc,pad=1:1:3,nan-guards,nan-c,seed=4757"></testcase>
<testcase classname="cublas f32" name="1024x64x8,alpha=-1,layout=ccc,pad=1:1:3,nan-guards,nan-c,seed=4758"></testcase>
<testcase classname="cublas f32" name="1024x0x4,alpha=-1,beta=1,layout=crc,pad=5:4:3,offset=3:1:1,nan-guards,nan-c,fence-after=abc,seed=4759"></testcase>
<testcase classname="cublas f32" name="1024x0x4,alpha=-1,beta=1,layout=crc,pad=5:4:3,offset=3:1:1,nan-guards,nan-c,fence-before=abc,seed=4760"></testcase>
<testcase classname="cublas f32" name="41x16573x4,full-width,beta=1,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4761"></testcase>
<testcase classname="cublas f32" name="41x16573x4,beta=1,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,reused,seed=4761"></testcase>
<testcase classname="cublas f32" name="41x16573x4,zeros,beta=1,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4763"></testcase>
<testcase classname="cublas f32" name="41x16573x4,non-finite,beta=1,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4764"></testcase>
<testcase classname="cublas f32" name="41x16573x4,full-width,alpha=-0.69791668653488159,beta=-0.51041668653488159,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4765"></testcase>
<testcase classname="cublas f32" name="41x16573x4,full-width,alpha=-0.60416668653488159,beta=1,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4766"></testcase>
<testcase classname="cublas f32" name="41x16573x4,full-width,beta=0.66666668653488159,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4767"></testcase>
<testcase classname="cublas f32" name="41x16573x4,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4768"></testcase>
<testcase classname="cublas f32" name="69x1024x6,full-width,alpha=-0.5,beta=-2,layout=rcr,pad=3:3:1,nan-guards,nan-c,seed=4769"></testcase>
<testcase classname="cublas f32" name="69x1024x6,alpha=-0.5,beta=-2,layout=rcr,pad=3:3:1,nan-guards,nan-c,reused,seed=4769"></testcase>
<testcase classname="cublas f32" name="69x1024x6,zeros,alpha=-0.5,beta=-2,layout=rcr,pad=3:3:1,nan-guards,nan-c,fence-after=abc,seed=4771"></testcase>
<testcase classname="cublas f32" name="69x1024x6,non-finite,alpha=-0.5,beta=-2,layout=rcr,pad=3:3:1,nan-guards,nan-c,fence-before=abc,seed=4772"></testcase>
<testcase classname="cublas f32" name="69x1024x6,full-width,alpha=-0.69791668653488159,beta=-0.54166668653488159,layout=rcr,pad=3:3:1,nan-guards,nan-c,seed=4773"></testcase>
<testcase classname="cublas f32" name="69x1024x6,alpha=-0.5,layout=rcr,pad=3:3:1,nan-guards,nan-c,seed=4774"></testcase>
<testcase classname="cublas f32" name="121x64x64,full-width,alpha=-2,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,seed=4775"></testcase>
<testcase classname="cublas f32" name="121x64x64,alpha=-2,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,reused,seed=4775"></testcase>
<testcase classname="cublas f32" name="121x64x64,zeros,alpha=-2,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4777"></testcase>
<testcase classname="cublas f32" name="121x64x64,non-finite,alpha=-2,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4778"></testcase>
<testcase classname="cublas f32" name="121x64x64,full-width,alpha=-0.72916668653488159,beta=-0.58333331346511841,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,seed=4779"></testcase>
<testcase classname="cublas f32" name="121x64x64,full-width,alpha=-0.60416668653488159,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,seed=4780"></testcase>
<testcase classname="cublas f32" name="123x0x115,alpha=-0.5,layout=ccr,pad=2:6:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4781"></testcase>
<testcase classname="cublas f32" name="123x0x115,alpha=-0.5,layout=ccr,pad=2:6:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4782"></testcase>
<testcase classname="cublas f32" name="32x16505x4,full-width,alpha=0.5,beta=0.5,layout=crr,nan-guards,nan-c,seed=4783"></testcase>
<testcase classname="cublas f32" name="32x16505x4,alpha=0.5,beta=0.5,layout=crr,nan-guards,nan-c,reused,seed=4783"></testcase>
<testcase classname="cublas f32" name="32x16505x4,zeros,alpha=0.5,beta=0.5,layout=crr,nan-guards,nan-c,fence-after=abc,seed=4785"></testcase>
<testcase classname="cublas f32" name="32x16505x4,non-finite,alpha=0.5,beta=0.5,layout=crr,nan-guards,nan-c,fence-before=abc,seed=4786"></testcase>
<testcase classname="cublas f32" name="32x16505x4,full-width,alpha=-0.52083331346511841,beta=-0.70833331346511841,layout=crr,nan-guards,nan-c,seed=4787"></testcase>
<testcase classname="cublas f32" name="32x16505x4,alpha=0.5,layout=crr,nan-guards,nan-c,seed=4788"></testcase>
<testcase classname="cublas f32" name="64x1024x64,full-width,beta=1,layout=rcc,nan-guards,nan-c,seed=4789"></testcase>
<testcase classname="cublas f32" name="64x1024x64,beta=1,layout=rcc,nan-guards,nan-c,reused,seed=4789"></testcase>
<testcase classname="cublas f32" name="64x1024x64,zeros,beta=1,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=4791"></testcase>
<testcase classname="cublas f32" name="64x1024x64,non-finite,beta=1,layout=rcc,nan-guards,nan-c,fence-before=abc,seed=4792"></testcase>
<testcase classname="cublas f32" name="64x1024x64,full-width,alpha=-0.51041668653488159,beta=0.58333331346511841,layout=rcc,nan-guards,nan-c,seed=4793"></testcase>
<testcase classname="cublas f32" name="64x1024x64,full-width,alpha=-0.57291668653488159,beta=1,layout=rcc,nan-guards,nan-c,seed=4794"></testcase>
<testcase classname="cublas f32" name="64x1024x64,full-width,beta=0.58333331346511841,layout=rcc,nan-guards,nan-c,seed=4795"></testcase>
<testcase classname="cublas f32" name="64x1024x64,layout=rcc,nan-guards,nan-c,seed=4796"></testcase>
<testcase classname="cublas f32" name="64x105x64,full-width,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,seed=4797"></testcase>
<testcase classname="cublas f32" name="64x105x64,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,reused,seed=4797"></testcase>
<testcase classname="cublas f32" name="64x105x64,zeros,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=4799"></testcase>
<testcase classname="cublas f32" name="64x105x64,non-finite,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=4800"></testcase>
<testcase classname="cublas f32" name="64x105x64,full-width,alpha=0.73958331346511841,beta=0.52083331346511841,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,seed=4801"></testcase>
<testcase classname="cublas f32" name="64x105x64,full-width,alpha=0.51041668653488159,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,seed=4802"></testcase>
<testcase classname="cublas f32" name="64x105x64,full-width,beta=0.70833331346511841,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,seed=4803"></testcase>
<testcase classname="cublas f32" name="64x64x95,full-width,alpha=2,beta=1,pad=6:5:1,nan-guards,nan-c,seed=4804"></testcase>
<testcase classname="cublas f32" name="64x64x95,alpha=2,beta=1,pad=6:5:1,nan-guards,nan-c,reused,seed=4804"></testcase>
<testcase classname="cublas f32" name="64x64x95,zeros,alpha=2,beta=1,pad=6:5:1,nan-guards,nan-c,fence-after=abc,seed=4806"></testcase>
<testcase classname="cublas f32" name="64x64x95,non-finite,alpha=2,beta=1,pad=6:5:1,nan-guards,nan-c,fence-before=abc,seed=4807"></testcase>
<testcase classname="cublas f32" name="64x64x95,full-width,alpha=0.51041668653488159,beta=0.64583331346511841,pad=6:5:1,nan-guards,nan-c,seed=4808"></testcase>
<testcase classname="cublas f32" name="64x64x95,full-width,alpha=0.72916668653488159,beta=1,pad=6:5:1,nan-guards,nan-c,seed=4809"></testcase>
<testcase classname="cublas f32" name="64x64x95,alpha=2,pad=6:5:1,nan-guards,nan-c,seed=4810"></testcase>
<testcase classname="cublas f32" name="64x6x79,full-width,alpha=2,beta=-0.5,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,seed=4811"></testcase>
<testcase classname="cublas f32" name="64x6x79,alpha=2,beta=-0.5,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,reused,seed=4811"></testcase>
<testcase classname="cublas f32" name="64x6x79,zeros,alpha=2,beta=-0.5,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4813"></testcase>
<testcase classname="cublas f32" name="64x6x79,non-finite,alpha=2,beta=-0.5,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4814"></testcase>
<testcase classname="cublas f32" name="64x6x79,full-width,alpha=0.70833331346511841,beta=0.70833331346511841,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,seed=4815"></testcase>
<testcase classname="cublas f32" name="64x6x79,alpha=2,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,seed=4816"></testcase>
<testcase classname="cublas f32" name="64x1x5,full-width,beta=1,layout=rcr,pad=6:4:4,nan-guards,nan-c,seed=4817"></testcase>
<testcase classname="cublas f32" name="64x1x5,beta=1,layout=rcr,pad=6:4:4,nan-guards,nan-c,reused,seed=4817"></testcase>
<testcase classname="cublas f32" name="64x1x5,zeros,beta=1,layout=rcr,pad=6:4:4,nan-guards,nan-c,fence-after=abc,seed=4819"></testcase>
<testcase classname="cublas f32" name="64x1x5,non-finite,beta=1,layout=rcr,pad=6:4:4,nan-guards,nan-c,fence-before=abc,seed=4820"></testcase>
<testcase classname="cublas f32" name="64x1x5,full-width,alpha=-0.52083331346511841,beta=-0.64583331346511841,layout=rcr,pad=6:4:4,nan-guards,nan-c,seed=4821"></testcase>
<testcase classname="cublas f32" name="64x1x5,full-width,alpha=-0.64583331346511841,beta=1,layout=rcr,pad=6:4:4,nan-guards,nan-c,seed=4822"></testcase>
<testcase classname="cublas f32" name="64x1x5,layout=rcr,pad=6:4:4,nan-guards,nan-c,seed=4823"></testcase>
<testcase classname="cublas f32" name="64x0x4,beta=-1,nan-guards,nan-c,fence-after=abc,seed=4824"></testcase>
<testcase classname="cublas f32" name="64x0x4,beta=-1,nan-guards,nan-c,fence-before=abc,seed=4825"></testcase>
<testcase classname="cublas f32" name="5x16491x7,full-width,alpha=-0.5,beta=-2,layout=rrc,pad=4:6:6,nan-guards,nan-c,seed=4826"></testcase>
<testcase classname="cublas f32" name="5x16491x7,alpha=-0.5,beta=-2,layout=rrc,pad=4:6:6,nan-guards,nan-c,reused,seed=4826"></testcase>
<testcase classname="cublas f32" name="5x16491x7,zeros,alpha=-0.5,beta=-2,layout=rrc,pad=4:6:6,nan-guards,nan-c,fence-after=abc,seed=4828"></testcase>
<testcase classname="cublas f32" name="5x16491x7,non-finite,alpha=-0.5,beta=-2,layout=rrc,pad=4:6:6,nan-guards,nan-c,fence-before=abc,seed=4829"></testcase>
<testcase classname="cublas f32" name="5x16491x7,full-width,alpha=-0.57291668653488159,beta=0.61458331346511841,layout=rrc,pad=4:6:6,nan-guards,nan-c,seed=4830"></testcase>
<testcase classname="cublas f32" name="5x16491x7,alpha=-0.5,layout=rrc,pad=4:6:6,nan-guards,nan-c,seed=4831"></testcase>
<testcase classname="cublas f32" name="6x64x1024,full-width,beta=1,layout=crc,nan-guards,nan-c,seed=4832"></testcase>
<testcase classname="cublas f32" name="6x64x1024,beta=1,layout=crc,nan-guards,nan-c,reused,seed=4832"></testcase>
<testcase classname="cublas f32" name="6x64x1024,zeros,beta=1,layout=crc,nan-guards,nan-c,fence-after=abc,seed=4834"></testcase>
<testcase classname="cublas f32" name="6x64x1024,non-finite,beta=1,layout=crc,nan-guards,nan-c,fence-before=abc,seed=4835"></testcase>
<testcase classname="cublas f32" name="6x64x1024,full-width,alpha=-0.63541668653488159,beta=-0.70833331346511841,layout=crc,nan-guards,nan-c,seed=4836"></testcase>
<testcase classname="cublas f32" name="6x64x1024,full-width,alpha=0.60416668653488159,beta=1,layout=crc,nan-guards,nan-c,seed=4837"></testcase>
<testcase classname="cublas f32" name="6x64x1024,full-width,beta=-0.61458331346511841,layout=crc,nan-guards,nan-c,seed=4838"></testcase>
<testcase classname="cublas f32" name="6x64x1024,layout=crc,nan-guards,nan-c,seed=4839"></testcase>
<testcase classname="cublas f32" name="5x3x1024,full-width,alpha=-2,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,seed=4840"></testcase>
<testcase classname="cublas f32" name="5x3x1024,alpha=-2,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,reused,seed=4840"></testcase>
<testcase classname="cublas f32" name="5x3x1024,zeros,alpha=-2,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4842"></testcase>
<testcase classname="cublas f32" name="5x3x1024,non-finite,alpha=-2,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4843"></testcase>
<testcase classname="cublas f32" name="5x3x1024,full-width,alpha=0.52083331346511841,beta=0.51041668653488159,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,seed=4844"></testcase>
<testcase classname="cublas f32" name="5x3x1024,full-width,alpha=-0.64583331346511841,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,seed=4845"></testcase>
<testcase classname="cublas f32" name="4x1x64,full-width,beta=1,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,seed=4846"></testcase>
<testcase classname="cublas f32" name="4x1x64,beta=1,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,reused,seed=4846"></testcase>
<testcase classname="cublas f32" name="4x1x64,zeros,beta=1,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=4848"></testcase>
<testcase classname="cublas f32" name="4x1x64,non-finite,beta=1,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=4849"></testcase>
<testcase classname="cublas f32" name="4x1x64,full-width,alpha=0.70833331346511841,beta=0.70833331346511841,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,seed=4850"></testcase>
<testcase classname="cublas f32" name="4x1x64,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,seed=4851"></testcase>
<testcase classname="cublas f32" name="4x0x64,layout=rcr,pad=3:5:4,nan-guards,nan-c,fence-after=abc,seed=4852"></testcase>
<testcase classname="cublas f32" name="4x0x64,layout=rcr,pad=3:5:4,nan-guards,nan-c,fence-before=abc,seed=4853"></testcase>
<testcase classname="cublas f32" name="1x16599x4,full-width,alpha=-1,beta=-2,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,seed=4854"></testcase>
<testcase classname="cublas f32" name="1x16599x4,alpha=-1,beta=-2,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,reused,seed=4854"></testcase>
<testcase classname="cublas f32" name="1x16599x4,zeros,alpha=-1,beta=-2,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4856"></testcase>
<testcase classname="cublas f32" name="1x16599x4,non-finite,alpha=-1,beta=-2,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4857"></testcase>
<testcase classname="cublas f32" name="1x16599x4,full-width,alpha=0.69791668653488159,beta=-0.57291668653488159,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,seed=4858"></testcase>
<testcase classname="cublas f32" name="1x16599x4,alpha=-1,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,seed=4859"></testcase>
<testcase classname="cublas f32" name="1x64x64,full-width,alpha=2,beta=-2,layout=ccr,pad=6:5:1,nan-guards,nan-c,seed=4860"></testcase>
<testcase classname="cublas f32" name="1x64x64,alpha=2,beta=-2,layout=ccr,pad=6:5:1,nan-guards,nan-c,reused,seed=4860"></testcase>
<testcase classname="cublas f32" name="1x64x64,zeros,alpha=2,beta=-2,layout=ccr,pad=6:5:1,nan-guards,nan-c,fence-after=abc,seed=4862"></testcase>
<testcase classname="cublas f32" name="1x64x64,non-finite,alpha=2,beta=-2,layout=ccr,pad=6:5:1,nan-guards,nan-c,fence-before=abc,seed=4863"></testcase>
<testcase classname="cublas f32" name="1x64x64,full-width,alpha=-0.69791668653488159,beta=0.61458331346511841,layout=ccr,pad=6:5:1,nan-guards,nan-c,seed=4864"></testcase>
<testcase classname="cublas f32" name="1x64x64,alpha=2,layout=ccr,pad=6:5:1,nan-guards,nan-c,seed=4865"></testcase>
<testcase classname="cublas f32" name="1x3x4,full-width,alpha=-2,beta=1,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,seed=4866"></testcase>
<testcase classname="cublas f32" name="1x3x4,alpha=-2,beta=1,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,reused,seed=4866"></testcase>
<testcase classname="cublas f32" name="1x3x4,zeros,alpha=-2,beta=1,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,fence-after=abc,seed=4868"></testcase>
<testcase classname="cublas f32" name="1x3x4,non-finite,alpha=-2,beta=1,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,fence-before=abc,seed=4869"></testcase>
<testcase classname="cublas f32" name="1x3x4,full-width,alpha=0.64583331346511841,beta=-0.64583331346511841,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,seed=4870"></testcase>
<testcase classname="cublas f32" name="1x3x4,full-width,alpha=0.55208331346511841,beta=1,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,seed=4871"></testcase>
<testcase classname="cublas f32" name="1x3x4,alpha=-2,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,seed=4872"></testcase>
<testcase classname="cublas f32" name="1x1x4,full-width,beta=-0.5,layout=rcr,pad=1:1:4,nan-guards,nan-c,seed=4873"></testcase>
<testcase classname="cublas f32" name="1x1x4,beta=-0.5,layout=rcr,pad=1:1:4,nan-guards,nan-c,reused,seed=4873"></testcase>
<testcase classname="cublas f32" name="1x1x4,zeros,beta=-0.5,layout=rcr,pad=1:1:4,nan-guards,nan-c,fence-after=abc,seed=4875"></testcase>
<testcase classname="cublas f32" name="1x1x4,non-finite,beta=-0.5,layout=rcr,pad=1:1:4,nan-guards,nan-c,fence-before=abc,seed=4876"></testcase>
<testcase classname="cublas f32" name="1x1x4,full-width,alpha=0.63541668653488159,beta=0.57291668653488159,layout=rcr,pad=1:1:4,nan-guards,nan-c,seed=4877"></testcase>
<testcase classname="cublas f32" name="1x1x4,layout=rcr,pad=1:1:4,nan-guards,nan-c,seed=4878"></testcase>
<testcase classname="cublas f32" name="1x0x4,beta=1,layout=crc,pad=6:2:2,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4879"></testcase>
<testcase classname="cublas f32" name="1x0x4,beta=1,layout=crc,pad=6:2:2,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4880"></testcase>
<testcase classname="cublas f32" name="0x16397x4,layout=ccc,pad=6:3:6,offset=3:1:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4881"></testcase>
<testcase classname="cublas f32" name="0x16397x4,layout=ccc,pad=6:3:6,offset=3:1:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4882"></testcase>
<testcase classname="cublas f32" name="0x1024x5,alpha=-0.5,beta=1,layout=rcc,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4883"></testcase>
<testcase classname="cublas f32" name="0x1024x5,alpha=-0.5,beta=1,layout=rcc,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4884"></testcase>
<testcase classname="cublas f32" name="0x107x5,alpha=-2,beta=0.5,layout=crc,nan-guards,nan-c,fence-after=abc,seed=4885"></testcase>
<testcase classname="cublas f32" name="0x107x5,alpha=-2,beta=0.5,layout=crc,nan-guards,nan-c,fence-before=abc,seed=4886"></testcase>
<testcase classname="cublas f32" name="0x64x105,pad=2:3:5,nan-guards,nan-c,fence-after=abc,seed=4887"></testcase>
<testcase classname="cublas f32" name="0x64x105,pad=2:3:5,nan-guards,nan-c,fence-before=abc,seed=4888"></testcase>
<testcase classname="cublas f32" name="0x3x64,alpha=-1,beta=1,layout=crr,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4889"></testcase>
<testcase classname="cublas f32" name="0x3x64,alpha=-1,beta=1,layout=crr,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4890"></testcase>
<testcase classname="cublas f32" name="0x1x4,pad=5:4:4,nan-guards,nan-c,fence-after=abc,seed=4891"></testcase>
<testcase classname="cublas f32" name="0x1x4,pad=5:4:4,nan-guards,nan-c,fence-before=abc,seed=4892"></testcase>
<testcase classname="cublas f32" name="0x0x64,alpha=-0.5,beta=1,pad=5:2:6,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=4893"></testcase>
<testcase classname="cublas f32" name="0x0x64,alpha=-0.5,beta=1,pad=5:2:6,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=4894"></testcase>
<testcase classname="cublas f32" name="16487x4x35,full-width,alpha=-2,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,seed=4895"></testcase>
<testcase classname="cublas f32" name="16487x4x35,alpha=-2,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,reused,seed=4895"></testcase>
<testcase classname="cublas f32" name="16487x4x35,zeros,alpha=-2,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,fence-after=abc,seed=4897"></testcase>
<testcase classname="cublas f32" name="16487x4x35,non-finite,alpha=-2,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,fence-before=abc,seed=4898"></testcase>
<testcase classname="cublas f32" name="16487x4x35,full-width,alpha=0.67708331346511841,beta=-0.57291668653488159,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,seed=4899"></testcase>
<testcase classname="cublas f32" name="16487x4x35,full-width,alpha=0.63541668653488159,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,seed=4900"></testcase>
<testcase classname="cublas f32" name="16429x5x32,full-width,layout=rrc,nan-guards,nan-c,seed=4901"></testcase>
<testcase classname="cublas f32" name="16429x5x32,layout=rrc,nan-guards,nan-c,reused,seed=4901"></testcase>
<testcase classname="cublas f32" name="16429x5x32,zeros,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=4903"></testcase>
<testcase classname="cublas f32" name="16429x5x32,non-finite,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=4904"></testcase>
<testcase classname="cublas f32" name="16429x5x32,full-width,alpha=0.54166668653488159,beta=-0.60416668653488159,layout=rrc,nan-guards,nan-c,seed=4905"></testcase>
<testcase classname="cublas f32" name="16429x5x32,full-width,alpha=0.63541668653488159,layout=rrc,nan-guards,nan-c,seed=4906"></testcase>
<testcase classname="cublas f32" name="16471x4x1,full-width,alpha=2,beta=1,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,seed=4907"></testcase>
<testcase classname="cublas f32" name="16471x4x1,alpha=2,beta=1,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,reused,seed=4907"></testcase>
<testcase classname="cublas f32" name="16471x4x1,zeros,alpha=2,beta=1,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4909"></testcase>
<testcase classname="cublas f32" name="16471x4x1,non-finite,alpha=2,beta=1,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4910"></testcase>
<testcase classname="cublas f32" name="16471x4x1,full-width,alpha=0.58333331346511841,beta=-0.54166668653488159,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,seed=4911"></testcase>
<testcase classname="cublas f32" name="16471x4x1,full-width,alpha=-0.64583331346511841,beta=1,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,seed=4912"></testcase>
<testcase classname="cublas f32" name="16471x4x1,alpha=2,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,seed=4913"></testcase>
<testcase classname="cublas f32" name="16591x3x0,full-width,alpha=0.5,beta=-2,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,seed=4914"></testcase>
<testcase classname="cublas f32" name="16591x3x0,alpha=0.5,beta=-2,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4915"></testcase>
<testcase classname="cublas f32" name="16591x3x0,non-finite,alpha=0.5,beta=-2,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4916"></testcase>
<testcase classname="cublas f32" name="16591x3x0,full-width,alpha=0.5,beta=-0.69791668653488159,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,seed=4917"></testcase>
<testcase classname="cublas f32" name="16591x3x0,alpha=0.5,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,seed=4918"></testcase>
<testcase classname="cublas f32" name="256x7x16461,full-width,alpha=0.5,beta=1,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,seed=4919"></testcase>
<testcase classname="cublas f32" name="256x7x16461,alpha=0.5,beta=1,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,reused,seed=4919"></testcase>
<testcase classname="cublas f32" name="256x7x16461,zeros,alpha=0.5,beta=1,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4921"></testcase>
<testcase classname="cublas f32" name="256x7x16461,non-finite,alpha=0.5,beta=1,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4922"></testcase>
<testcase classname="cublas f32" name="256x7x16461,full-width,alpha=0.69791668653488159,beta=-0.66666668653488159,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,seed=4923"></testcase>
<testcase classname="cublas f32" name="256x7x16461,full-width,alpha=-0.66666668653488159,beta=1,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,seed=4924"></testcase>
<testcase classname="cublas f32" name="256x7x16461,alpha=0.5,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,seed=4925"></testcase>
<testcase classname="cublas f32" name="1024x64x71,full-width,beta=-2,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,seed=4926"></testcase>
<testcase classname="cublas f32" name="1024x64x71,beta=-2,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,reused,seed=4926"></testcase>
<testcase classname="cublas f32" name="1024x64x71,zeros,beta=-2,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4928"></testcase>
<testcase classname="cublas f32" name="1024x64x71,non-finite,beta=-2,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4929"></testcase>
<testcase classname="cublas f32" name="1024x64x71,full-width,alpha=-0.72916668653488159,beta=0.70833331346511841,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,seed=4930"></testcase>
<testcase classname="cublas f32" name="1024x64x71,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,seed=4931"></testcase>
<testcase classname="cublas f32" name="1024x4x64,full-width,alpha=2,beta=-0.5,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,seed=4932"></testcase>
<testcase classname="cublas f32" name="1024x4x64,alpha=2,beta=-0.5,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,reused,seed=4932"></testcase>
<testcase classname="cublas f32" name="1024x4x64,zeros,alpha=2,beta=-0.5,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=4934"></testcase>
<testcase classname="cublas f32" name="1024x4x64,non-finite,alpha=2,beta=-0.5,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=4935"></testcase>
<testcase classname="cublas f32" name="1024x4x64,full-width,alpha=0.58333331346511841,beta=-0.52083331346511841,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,seed=4936"></testcase>
<testcase classname="cublas f32" name="1024x4x64,alpha=2,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,seed=4937"></testcase>
<testcase classname="cublas f32" name="33x5x16563,full-width,layout=crr,pad=2:4:4,nan-guards,nan-c,seed=4938"></testcase>
<testcase classname="cublas f32" name="33x5x16563,layout=crr,pad=2:4:4,nan-guards,nan-c,reused,seed=4938"></testcase>
<testcase classname="cublas f32" name="33x5x16563,zeros,layout=crr,pad=2:4:4,nan-guards,nan-c,fence-after=abc,seed=4940"></testcase>
<testcase classname="cublas f32" name="33x5x16563,non-finite,layout=crr,pad=2:4:4,nan-guards,nan-c,fence-before=abc,seed=4941"></testcase>
<testcase classname="cublas f32" name="33x5x16563,full-width,alpha=0.58333331346511841,beta=0.73958331346511841,layout=crr,pad=2:4:4,nan-guards,nan-c,seed=4942"></testcase>
<testcase classname="cublas f32" name="33x5x16563,full-width,alpha=-0.66666668653488159,layout=crr,pad=2:4:4,nan-guards,nan-c,seed=4943"></testcase>
<testcase classname="cublas f32" name="33x5x16563,full-width,beta=-0.70833331346511841,layout=crr,pad=2:4:4,nan-guards,nan-c,seed=4944"></testcase>
<testcase classname="cublas f32" name="73x3x1024,full-width,alpha=-0.5,beta=-0.5,layout=ccc,nan-guards,nan-c,seed=4945"></testcase>
<testcase classname="cublas f32" name="73x3x1024,alpha=-0.5,beta=-0.5,layout=ccc,nan-guards,nan-c,reused,seed=4945"></testcase>
<testcase classname="cublas f32" name="73x3x1024,zeros,alpha=-0.5,beta=-0.5,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=4947"></testcase>
<testcase classname="cublas f32" name="73x3x1024,non-finite,alpha=-0.5,beta=-0.5,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=4948"></testcase>
<testcase classname="cublas f32" name="73x3x1024,full-width,alpha=-0.72916668653488159,beta=-0.52083331346511841,layout=ccc,nan-guards,nan-c,seed=4949"></testcase>
<testcase classname="cublas f32" name="73x3x1024,alpha=-0.5,layout=ccc,nan-guards,nan-c,seed=4950"></testcase>
<testcase classname="cublas f32" name="32x4x16609,full-width,alpha=-0.5,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,seed=4951"></testcase>
<testcase classname="cublas f32" name="32x4x16609,alpha=-0.5,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,reused,seed=4951"></testcase>
<testcase classname="cublas f32" name="32x4x16609,zeros,alpha=-0.5,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4953"></testcase>
<testcase classname="cublas f32" name="32x4x16609,non-finite,alpha=-0.5,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4954"></testcase>
<testcase classname="cublas f32" name="32x4x16609,full-width,alpha=0.73958331346511841,beta=0.70833331346511841,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,seed=4955"></testcase>
<testcase classname="cublas f32" name="32x4x16609,full-width,alpha=0.60416668653488159,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,seed=4956"></testcase>
<testcase classname="cublas f32" name="64x3x1024,full-width,beta=-0.5,layout=ccr,pad=1:1:2,nan-guards,nan-c,seed=4957"></testcase>
<testcase classname="cublas f32" name="64x3x1024,beta=-0.5,layout=ccr,pad=1:1:2,nan-guards,nan-c,reused,seed=4957"></testcase>
<testcase classname="cublas f32" name="64x3x1024,zeros,beta=-0.5,layout=ccr,pad=1:1:2,nan-guards,nan-c,fence-after=abc,seed=4959"></testcase>
<testcase classname="cublas f32" name="64x3x1024,non-finite,beta=-0.5,layout=ccr,pad=1:1:2,nan-guards,nan-c,fence-before=abc,seed=4960"></testcase>
<testcase classname="cublas f32" name="64x3x1024,full-width,alpha=-0.57291668653488159,beta=-0.55208331346511841,layout=ccr,pad=1:1:2,nan-guards,nan-c,seed=4961"></testcase>
<testcase classname="cublas f32" name="64x3x1024,layout=ccr,pad=1:1:2,nan-guards,nan-c,seed=4962"></testcase>
<testcase classname="cublas f32" name="64x64x1,full-width,alpha=0.5,beta=-0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,seed=4963"></testcase>
<testcase classname="cublas f32" name="64x64x1,alpha=0.5,beta=-0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,reused,seed=4963"></testcase>
<testcase classname="cublas f32" name="64x64x1,zeros,alpha=0.5,beta=-0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,fence-after=abc,seed=4965"></testcase>
<testcase classname="cublas f32" name="64x64x1,non-finite,alpha=0.5,beta=-0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,fence-before=abc,seed=4966"></testcase>
<testcase classname="cublas f32" name="64x64x1,full-width,alpha=0.72916668653488159,beta=0.58333331346511841,layout=ccc,pad=1:6:5,nan-guards,nan-c,seed=4967"></testcase>
<testcase classname="cublas f32" name="64x64x1,alpha=0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,seed=4968"></testcase>
<testcase classname="cublas f32" name="64x3x0,full-width,alpha=-0.5,beta=-0.5,layout=rcc,pad=2:4:3,nan-guards,nan-c,seed=4969"></testcase>
<testcase classname="cublas f32" name="64x3x0,alpha=-0.5,beta=-0.5,layout=rcc,pad=2:4:3,nan-guards,nan-c,fence-after=abc,seed=4970"></testcase>
<testcase classname="cublas f32" name="64x3x0,non-finite,alpha=-0.5,beta=-0.5,layout=rcc,pad=2:4:3,nan-guards,nan-c,fence-before=abc,seed=4971"></testcase>
<testcase classname="cublas f32" name="64x3x0,full-width,alpha=-0.5,beta=0.66666668653488159,layout=rcc,pad=2:4:3,nan-guards,nan-c,seed=4972"></testcase>
<testcase classname="cublas f32" name="64x3x0,alpha=-0.5,layout=rcc,pad=2:4:3,nan-guards,nan-c,seed=4973"></testcase>
<testcase classname="cublas f32" name="4x5x16603,full-width,beta=-1,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,seed=4974"></testcase>
<testcase classname="cublas f32" name="4x5x16603,beta=-1,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,reused,seed=4974"></testcase>
<testcase classname="cublas f32" name="4x5x16603,zeros,beta=-1,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=4976"></testcase>
<testcase classname="cublas f32" name="4x5x16603,non-finite,beta=-1,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,fence-before=abc,seed=4977"></testcase>
<testcase classname="cublas f32" name="4x5x16603,full-width,alpha=-0.51041668653488159,beta=0.61458331346511841,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,seed=4978"></testcase>
<testcase classname="cublas f32" name="4x5x16603,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,seed=4979"></testcase>
<testcase classname="cublas f32" name="3x6x64,full-width,alpha=2,layout=rcr,nan-guards,nan-c,seed=4980"></testcase>
<testcase classname="cublas f32" name="3x6x64,alpha=2,layout=rcr,nan-guards,nan-c,reused,seed=4980"></testcase>
<testcase classname="cublas f32" name="3x6x64,zeros,alpha=2,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=4982"></testcase>
<testcase classname="cublas f32" name="3x6x64,non-finite,alpha=2,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=4983"></testcase>
<testcase classname="cublas f32" name="3x6x64,full-width,alpha=-0.72916668653488159,beta=0.61458331346511841,layout=rcr,nan-guards,nan-c,seed=4984"></testcase>
<testcase classname="cublas f32" name="3x4x1,full-width,beta=-2,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,seed=4985"></testcase>
<testcase classname="cublas f32" name="3x4x1,beta=-2,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,reused,seed=4985"></testcase>
<testcase classname="cublas f32" name="3x4x1,zeros,beta=-2,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=4987"></testcase>
<testcase classname="cublas f32" name="3x4x1,non-finite,beta=-2,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=4988"></testcase>
<testcase classname="cublas f32" name="3x4x1,full-width,alpha=-0.69791668653488159,beta=0.73958331346511841,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,seed=4989"></testcase>
<testcase classname="cublas f32" name="3x4x1,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,seed=4990"></testcase>
<testcase classname="cublas f32" name="5x3x0,full-width,alpha=2,beta=2,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,seed=4991"></testcase>
<testcase classname="cublas f32" name="5x3x0,alpha=2,beta=2,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4992"></testcase>
<testcase classname="cublas f32" name="5x3x0,non-finite,alpha=2,beta=2,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4993"></testcase>
<testcase classname="cublas f32" name="5x3x0,full-width,alpha=2,beta=-0.69791668653488159,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,seed=4994"></testcase>
<testcase classname="cublas f32" name="5x3x0,alpha=2,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,seed=4995"></testcase>
<testcase classname="cublas f32" name="1x3x16455,full-width,beta=1,layout=rrc,nan-guards,nan-c,seed=4996"></testcase>
<testcase classname="cublas f32" name="1x3x16455,beta=1,layout=rrc,nan-guards,nan-c,reused,seed=4996"></testcase>
<testcase classname="cublas f32" name="1x3x16455,zeros,beta=1,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=4998"></testcase>
<testcase classname="cublas f32" name="1x3x16455,non-finite,beta=1,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=4999"></testcase>
<testcase classname="cublas f32" name="1x3x16455,full-width,alpha=0.66666668653488159,beta=-0.72916668653488159,layout=rrc,nan-guards,nan-c,seed=5000"></testcase>
<testcase classname="cublas f32" name="1x3x16455,layout=rrc,nan-guards,nan-c,seed=5001"></testcase>
<testcase classname="cublas f32" name="1x3x1,full-width,alpha=2,beta=1,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,seed=5002"></testcase>
<testcase classname="cublas f32" name="1x3x1,alpha=2,beta=1,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,reused,seed=5002"></testcase>
<testcase classname="cublas f32" name="1x3x1,zeros,alpha=2,beta=1,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=5004"></testcase>
<testcase classname="cublas f32" name="1x3x1,non-finite,alpha=2,beta=1,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=5005"></testcase>
<testcase classname="cublas f32" name="1x3x1,full-width,alpha=-0.63541668653488159,beta=0.52083331346511841,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,seed=5006"></testcase>
<testcase classname="cublas f32" name="1x3x1,alpha=2,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,seed=5007"></testcase>
<testcase classname="cublas f32" name="1x3x0,full-width,alpha=-2,beta=2,layout=crc,nan-guards,nan-c,seed=5008"></testcase>
<testcase classname="cublas f32" name="1x3x0,alpha=-2,beta=2,layout=crc,nan-guards,nan-c,fence-after=abc,seed=5009"></testcase>
<testcase classname="cublas f32" name="1x3x0,non-finite,alpha=-2,beta=2,layout=crc,nan-guards,nan-c,fence-before=abc,seed=5010"></testcase>
<testcase classname="cublas f32" name="1x3x0,full-width,alpha=-2,beta=-0.58333331346511841,layout=crc,nan-guards,nan-c,seed=5011"></testcase>
<testcase classname="cublas f32" name="1x3x0,alpha=-2,layout=crc,nan-guards,nan-c,seed=5012"></testcase>
<testcase classname="cublas f32" name="0x3x16509,layout=rrc,pad=6:6:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5013"></testcase>
<testcase classname="cublas f32" name="0x3x16509,layout=rrc,pad=6:6:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5014"></testcase>
<testcase classname="cublas f32" name="0x5x1024,alpha=-2,layout=ccr,pad=2:1:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5015"></testcase>
<testcase classname="cublas f32" name="0x5x1024,alpha=-2,layout=ccr,pad=2:1:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5016"></testcase>
<testcase classname="cublas f32" name="0x3x1,alpha=2,beta=-0.5,layout=crc,pad=2:4:6,offset=1:1:3,nan-guards,nan-c,fence-after=abc,seed=5017"></testcase>
<testcase classname="cublas f32" name="0x3x1,alpha=2,beta=-0.5,layout=crc,pad=2:4:6,offset=1:1:3,nan-guards,nan-c,fence-before=abc,seed=5018"></testcase>
<testcase classname="cublas f32" name="0x16405x0,beta=-2,layout=ccc,pad=6:6:2,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=5019"></testcase>
<testcase classname="cublas f32" name="0x16405x0,beta=-2,layout=ccc,pad=6:6:2,offset=1:1:1,nan-guards,nan-c,fence-before=abc,seed=5020"></testcase>
<testcase classname="cublas f32" name="6x16517x47,full-width,alpha=-1,beta=1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,seed=5021"></testcase>
<testcase classname="cublas f32" name="6x16517x47,alpha=-1,beta=1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,reused,seed=5021"></testcase>
<testcase classname="cublas f32" name="6x16517x47,zeros,alpha=-1,beta=1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5023"></testcase>
<testcase classname="cublas f32" name="6x16517x47,non-finite,alpha=-1,beta=1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=5024"></testcase>
<testcase classname="cublas f32" name="6x16517x47,full-width,alpha=-0.52083331346511841,beta=-0.69791668653488159,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,seed=5025"></testcase>
<testcase classname="cublas f32" name="6x16517x47,alpha=-1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,seed=5026"></testcase>
<testcase classname="cublas f32" name="4x16395x32,full-width,alpha=-0.5,beta=-2,layout=crc,pad=3:2:3,nan-guards,nan-c,seed=5027"></testcase>
<testcase classname="cublas f32" name="4x16395x32,alpha=-0.5,beta=-2,layout=crc,pad=3:2:3,nan-guards,nan-c,reused,seed=5027"></testcase>
<testcase classname="cublas f32" name="4x16395x32,zeros,alpha=-0.5,beta=-2,layout=crc,pad=3:2:3,nan-guards,nan-c,fence-after=abc,seed=5029"></testcase>
<testcase classname="cublas f32" name="4x16395x32,non-finite,alpha=-0.5,beta=-2,layout=crc,pad=3:2:3,nan-guards,nan-c,fence-before=abc,seed=5030"></testcase>
<testcase classname="cublas f32" name="4x16395x32,full-width,alpha=-0.58333331346511841,beta=0.52083331346511841,layout=crc,pad=3:2:3,nan-guards,nan-c,seed=5031"></testcase>
<testcase classname="cublas f32" name="4x16395x32,alpha=-0.5,layout=crc,pad=3:2:3,nan-guards,nan-c,seed=5032"></testcase>
<testcase classname="cublas f32" name="3x16425x1,full-width,alpha=0.5,beta=1,layout=rrc,nan-guards,nan-c,seed=5033"></testcase>
<testcase classname="cublas f32" name="3x16425x1,alpha=0.5,beta=1,layout=rrc,nan-guards,nan-c,reused,seed=5033"></testcase>
<testcase classname="cublas f32" name="3x16425x1,zeros,alpha=0.5,beta=1,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=5035"></testcase>
<testcase classname="cublas f32" name="3x16425x1,non-finite,alpha=0.5,beta=1,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=5036"></testcase>
<testcase classname="cublas f32" name="3x16425x1,full-width,alpha=-0.51041668653488159,beta=-0.69791668653488159,layout=rrc,nan-guards,nan-c,seed=5037"></testcase>
<testcase classname="cublas f32" name="3x16425x1,alpha=0.5,layout=rrc,nan-guards,nan-c,seed=5038"></testcase>
<testcase classname="cublas f32" name="3x16423x0,full-width,alpha=-0.5,beta=-1,layout=ccr,nan-guards,nan-c,seed=5039"></testcase>
<testcase classname="cublas f32" name="3x16423x0,alpha=-0.5,beta=-1,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5040"></testcase>
<testcase classname="cublas f32" name="3x16423x0,non-finite,alpha=-0.5,beta=-1,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5041"></testcase>
<testcase classname="cublas f32" name="3x16423x0,full-width,alpha=-0.5,beta=0.55208331346511841,layout=ccr,nan-guards,nan-c,seed=5042"></testcase>
<testcase classname="cublas f32" name="3x16423x0,alpha=-0.5,layout=ccr,nan-guards,nan-c,seed=5043"></testcase>
<testcase classname="cublas f32" name="7x256x16513,full-width,beta=1,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,seed=5044"></testcase>
<testcase classname="cublas f32" name="7x256x16513,beta=1,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5044"></testcase>
<testcase classname="cublas f32" name="7x256x16513,zeros,beta=1,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5046"></testcase>
<testcase classname="cublas f32" name="7x256x16513,non-finite,beta=1,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5047"></testcase>
<testcase classname="cublas f32" name="7x256x16513,full-width,alpha=0.54166668653488159,beta=-0.73958331346511841,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,seed=5048"></testcase>
<testcase classname="cublas f32" name="7x256x16513,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,seed=5049"></testcase>
<testcase classname="cublas f32" name="3x1024x105,full-width,alpha=-0.5,beta=1,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,seed=5050"></testcase>
<testcase classname="cublas f32" name="3x1024x105,alpha=-0.5,beta=1,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5050"></testcase>
<testcase classname="cublas f32" name="3x1024x105,zeros,alpha=-0.5,beta=1,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5052"></testcase>
<testcase classname="cublas f32" name="3x1024x105,non-finite,alpha=-0.5,beta=1,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5053"></testcase>
<testcase classname="cublas f32" name="3x1024x105,full-width,alpha=0.70833331346511841,beta=-0.55208331346511841,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,seed=5054"></testcase>
<testcase classname="cublas f32" name="3x1024x105,alpha=-0.5,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,seed=5055"></testcase>
<testcase classname="cublas f32" name="3x35x16551,full-width,beta=1,layout=ccr,nan-guards,nan-c,seed=5056"></testcase>
<testcase classname="cublas f32" name="3x35x16551,beta=1,layout=ccr,nan-guards,nan-c,reused,seed=5056"></testcase>
<testcase classname="cublas f32" name="3x35x16551,zeros,beta=1,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5058"></testcase>
<testcase classname="cublas f32" name="3x35x16551,non-finite,beta=1,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5059"></testcase>
<testcase classname="cublas f32" name="3x35x16551,full-width,alpha=-0.54166668653488159,beta=0.67708331346511841,layout=ccr,nan-guards,nan-c,seed=5060"></testcase>
<testcase classname="cublas f32" name="3x35x16551,layout=ccr,nan-guards,nan-c,seed=5061"></testcase>
<testcase classname="cublas f32" name="4x71x1024,full-width,alpha=0.5,beta=-1,layout=rcr,nan-guards,nan-c,seed=5062"></testcase>
<testcase classname="cublas f32" name="4x71x1024,alpha=0.5,beta=-1,layout=rcr,nan-guards,nan-c,reused,seed=5062"></testcase>
<testcase classname="cublas f32" name="4x71x1024,zeros,alpha=0.5,beta=-1,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5064"></testcase>
<testcase classname="cublas f32" name="4x71x1024,non-finite,alpha=0.5,beta=-1,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5065"></testcase>
<testcase classname="cublas f32" name="4x71x1024,full-width,alpha=-0.66666668653488159,beta=-0.67708331346511841,layout=rcr,nan-guards,nan-c,seed=5066"></testcase>
<testcase classname="cublas f32" name="4x71x1024,alpha=0.5,layout=rcr,nan-guards,nan-c,seed=5067"></testcase>
<testcase classname="cublas f32" name="3x32x16501,full-width,beta=1,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,seed=5068"></testcase>
<testcase classname="cublas f32" name="3x32x16501,beta=1,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,reused,seed=5068"></testcase>
<testcase classname="cublas f32" name="3x32x16501,zeros,beta=1,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5070"></testcase>
<testcase classname="cublas f32" name="3x32x16501,non-finite,beta=1,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5071"></testcase>
<testcase classname="cublas f32" name="3x32x16501,full-width,alpha=0.61458331346511841,beta=0.64583331346511841,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,seed=5072"></testcase>
<testcase classname="cublas f32" name="3x32x16501,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,seed=5073"></testcase>
<testcase classname="cublas f32" name="6x64x0,full-width,alpha=-1,beta=2,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,seed=5074"></testcase>
<testcase classname="cublas f32" name="6x64x0,alpha=-1,beta=2,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5075"></testcase>
<testcase classname="cublas f32" name="6x64x0,non-finite,alpha=-1,beta=2,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5076"></testcase>
<testcase classname="cublas f32" name="6x64x0,full-width,alpha=-1,beta=-0.54166668653488159,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,seed=5077"></testcase>
<testcase classname="cublas f32" name="6x64x0,alpha=-1,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,seed=5078"></testcase>
<testcase classname="cublas f32" name="3x1x16467,full-width,beta=2,layout=ccc,nan-guards,nan-c,seed=5079"></testcase>
<testcase classname="cublas f32" name="3x1x16467,beta=2,layout=ccc,nan-guards,nan-c,reused,seed=5079"></testcase>
<testcase classname="cublas f32" name="3x1x16467,zeros,beta=2,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=5081"></testcase>
<testcase classname="cublas f32" name="3x1x16467,non-finite,beta=2,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=5082"></testcase>
<testcase classname="cublas f32" name="3x1x16467,full-width,alpha=0.57291668653488159,beta=-0.57291668653488159,layout=ccc,nan-guards,nan-c,seed=5083"></testcase>
<testcase classname="cublas f32" name="3x1x16467,layout=ccc,nan-guards,nan-c,seed=5084"></testcase>
<testcase classname="cublas f32" name="3x1x1,full-width,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,seed=5085"></testcase>
<testcase classname="cublas f32" name="3x1x1,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,reused,seed=5085"></testcase>
<testcase classname="cublas f32" name="3x1x1,zeros,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5087"></testcase>
<testcase classname="cublas f32" name="3x1x1,non-finite,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5088"></testcase>
<testcase classname="cublas f32" name="3x1x1,full-width,alpha=0.66666668653488159,beta=0.61458331346511841,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,seed=5089"></testcase>
<testcase classname="cublas f32" name="4x1x0,full-width,alpha=0.5,beta=-0.5,layout=rcr,nan-guards,nan-c,seed=5090"></testcase>
<testcase classname="cublas f32" name="4x1x0,alpha=0.5,beta=-0.5,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5091"></testcase>
<testcase classname="cublas f32" name="4x1x0,non-finite,alpha=0.5,beta=-0.5,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5092"></testcase>
<testcase classname="cublas f32" name="4x1x0,full-width,alpha=0.5,beta=0.63541668653488159,layout=rcr,nan-guards,nan-c,seed=5093"></testcase>
<testcase classname="cublas f32" name="4x1x0,alpha=0.5,layout=rcr,nan-guards,nan-c,seed=5094"></testcase>
<testcase classname="cublas f32" name="3x0x16495,alpha=2,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=5095"></testcase>
<testcase classname="cublas f32" name="3x0x16495,alpha=2,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=5096"></testcase>
<testcase classname="cublas f32" name="4x0x1024,beta=-2,layout=crr,pad=5:2:6,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=5097"></testcase>
<testcase classname="cublas f32" name="4x0x1024,beta=-2,layout=crr,pad=5:2:6,offset=1:1:1,nan-guards,nan-c,fence-before=abc,seed=5098"></testcase>
<testcase classname="cublas f32" name="4x0x1,beta=1,layout=ccr,pad=3:2:6,nan-guards,nan-c,fence-after=abc,seed=5099"></testcase>
<testcase classname="cublas f32" name="4x0x1,beta=1,layout=ccr,pad=3:2:6,nan-guards,nan-c,fence-before=abc,seed=5100"></testcase>
<testcase classname="cublas f32" name="16489x0x0,alpha=0.5,beta=0.5,layout=rcr,pad=4:6:2,offset=1:3:1,nan-guards,nan-c,fence-after=abc,seed=5101"></testcase>
<testcase classname="cublas f32" name="16489x0x0,alpha=0.5,beta=0.5,layout=rcr,pad=4:6:2,offset=1:3:1,nan-guards,nan-c,fence-before=abc,seed=5102"></testcase>
<testcase classname="cublas f32" name="16571x4x4,full-width,alpha=-0.5,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,seed=5103"></testcase>
<testcase classname="cublas f32" name="16571x4x4,alpha=-0.5,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,reused,seed=5103"></testcase>
<testcase classname="cublas f32" name="16571x4x4,zeros,alpha=-0.5,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5105"></testcase>
<testcase classname="cublas f32" name="16571x4x4,non-finite,alpha=-0.5,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5106"></testcase>
<testcase classname="cublas f32" name="16571x4x4,full-width,alpha=-0.60416668653488159,beta=-0.52083331346511841,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,seed=5107"></testcase>
<testcase classname="cublas f32" name="16571x3x4,full-width,alpha=-1,beta=-0.5,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5108"></testcase>
<testcase classname="cublas f32" name="16571x3x4,alpha=-1,beta=-0.5,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,reused,seed=5108"></testcase>
<testcase classname="cublas f32" name="16571x3x4,zeros,alpha=-1,beta=-0.5,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5110"></testcase>
<testcase classname="cublas f32" name="16571x3x4,non-finite,alpha=-1,beta=-0.5,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5111"></testcase>
<testcase classname="cublas f32" name="16571x3x4,full-width,alpha=-0.69791668653488159,beta=-0.51041668653488159,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5112"></testcase>
<testcase classname="cublas f32" name="16571x3x4,alpha=-1,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5113"></testcase>
<testcase classname="cublas f32" name="1024x123x4,full-width,beta=2,layout=crc,pad=3:2:5,nan-guards,nan-c,seed=5114"></testcase>
<testcase classname="cublas f32" name="1024x123x4,beta=2,layout=crc,pad=3:2:5,nan-guards,nan-c,reused,seed=5114"></testcase>
<testcase classname="cublas f32" name="1024x123x4,zeros,beta=2,layout=crc,pad=3:2:5,nan-guards,nan-c,fence-after=abc,seed=5116"></testcase>
<testcase classname="cublas f32" name="1024x123x4,non-finite,beta=2,layout=crc,pad=3:2:5,nan-guards,nan-c,fence-before=abc,seed=5117"></testcase>
<testcase classname="cublas f32" name="1024x123x4,full-width,alpha=-0.64583331346511841,beta=-0.58333331346511841,layout=crc,pad=3:2:5,nan-guards,nan-c,seed=5118"></testcase>
<testcase classname="cublas f32" name="1024x123x4,layout=crc,pad=3:2:5,nan-guards,nan-c,seed=5119"></testcase>
<testcase classname="cublas f32" name="1024x89x7,full-width,beta=1,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,seed=5120"></testcase>
<testcase classname="cublas f32" name="1024x89x7,beta=1,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,reused,seed=5120"></testcase>
<testcase classname="cublas f32" name="1024x89x7,zeros,beta=1,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,fence-after=abc,seed=5122"></testcase>
<testcase classname="cublas f32" name="1024x89x7,non-finite,beta=1,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,fence-before=abc,seed=5123"></testcase>
<testcase classname="cublas f32" name="1024x89x7,full-width,alpha=-0.60416668653488159,beta=0.55208331346511841,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,seed=5124"></testcase>
<testcase classname="cublas f32" name="1024x89x7,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,seed=5125"></testcase>
<testcase classname="cublas f32" name="1024x3x4,full-width,alpha=0.5,layout=ccr,nan-guards,nan-c,seed=5126"></testcase>
<testcase classname="cublas f32" name="1024x3x4,alpha=0.5,layout=ccr,nan-guards,nan-c,reused,seed=5126"></testcase>
<testcase classname="cublas f32" name="1024x3x4,zeros,alpha=0.5,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5128"></testcase>
<testcase classname="cublas f32" name="1024x3x4,non-finite,alpha=0.5,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5129"></testcase>
<testcase classname="cublas f32" name="1024x3x4,full-width,alpha=-0.51041668653488159,beta=0.58333331346511841,layout=ccr,nan-guards,nan-c,seed=5130"></testcase>
<testcase classname="cublas f32" name="87x3x1024,full-width,beta=2,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,seed=5131"></testcase>
<testcase classname="cublas f32" name="87x3x1024,beta=2,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,reused,seed=5131"></testcase>
<testcase classname="cublas f32" name="87x3x1024,zeros,beta=2,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5133"></testcase>
<testcase classname="cublas f32" name="87x3x1024,non-finite,beta=2,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=5134"></testcase>
<testcase classname="cublas f32" name="87x3x1024,full-width,alpha=0.61458331346511841,beta=0.58333331346511841,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,seed=5135"></testcase>
<testcase classname="cublas f32" name="87x3x1024,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,seed=5136"></testcase>
<testcase classname="cublas f32" name="73x5x4,full-width,beta=2,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,seed=5137"></testcase>
<testcase classname="cublas f32" name="73x5x4,beta=2,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,reused,seed=5137"></testcase>
<testcase classname="cublas f32" name="73x5x4,zeros,beta=2,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,fence-after=abc,seed=5139"></testcase>
<testcase classname="cublas f32" name="73x5x4,non-finite,beta=2,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,fence-before=abc,seed=5140"></testcase>
<testcase classname="cublas f32" name="73x5x4,full-width,alpha=0.63541668653488159,beta=0.61458331346511841,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,seed=5141"></testcase>
<testcase classname="cublas f32" name="73x5x4,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,seed=5142"></testcase>
<testcase classname="cublas f32" name="107x7x64,full-width,alpha=2,beta=-2,layout=ccr,pad=6:3:6,nan-guards,nan-c,seed=5143"></testcase>
<testcase classname="cublas f32" name="107x7x64,alpha=2,beta=-2,layout=ccr,pad=6:3:6,nan-guards,nan-c,reused,seed=5143"></testcase>
<testcase classname="cublas f32" name="107x7x64,zeros,alpha=2,beta=-2,layout=ccr,pad=6:3:6,nan-guards,nan-c,fence-after=abc,seed=5145"></testcase>
<testcase classname="cublas f32" name="107x7x64,non-finite,alpha=2,beta=-2,layout=ccr,pad=6:3:6,nan-guards,nan-c,fence-before=abc,seed=5146"></testcase>
<testcase classname="cublas f32" name="107x7x64,full-width,alpha=0.72916668653488159,beta=0.72916668653488159,layout=ccr,pad=6:3:6,nan-guards,nan-c,seed=5147"></testcase>
<testcase classname="cublas f32" name="107x7x64,alpha=2,layout=ccr,pad=6:3:6,nan-guards,nan-c,seed=5148"></testcase>
<testcase classname="cublas f32" name="64x87x93,full-width,alpha=2,beta=0.5,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,seed=5149"></testcase>
<testcase classname="cublas f32" name="64x87x93,alpha=2,beta=0.5,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,reused,seed=5149"></testcase>
<testcase classname="cublas f32" name="64x87x93,zeros,alpha=2,beta=0.5,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5151"></testcase>
<testcase classname="cublas f32" name="64x87x93,non-finite,alpha=2,beta=0.5,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5152"></testcase>
<testcase classname="cublas f32" name="64x87x93,full-width,alpha=0.51041668653488159,beta=-0.60416668653488159,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,seed=5153"></testcase>
<testcase classname="cublas f32" name="64x87x93,alpha=2,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,seed=5154"></testcase>
<testcase classname="cublas f32" name="1x3x5,full-width,alpha=0.5,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,seed=5155"></testcase>
<testcase classname="cublas f32" name="1x3x5,alpha=0.5,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,reused,seed=5155"></testcase>
<testcase classname="cublas f32" name="1x3x5,zeros,alpha=0.5,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,fence-after=abc,seed=5157"></testcase>
<testcase classname="cublas f32" name="1x3x5,non-finite,alpha=0.5,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,fence-before=abc,seed=5158"></testcase>
<testcase classname="cublas f32" name="1x3x5,full-width,alpha=-0.70833331346511841,beta=0.64583331346511841,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,seed=5159"></testcase>
<testcase classname="cublas f32" name="1x3x4,full-width,alpha=2,beta=1,layout=rcc,pad=3:1:4,nan-guards,nan-c,seed=5160"></testcase>
<testcase classname="cublas f32" name="1x3x4,alpha=2,beta=1,layout=rcc,pad=3:1:4,nan-guards,nan-c,reused,seed=5160"></testcase>
<testcase classname="cublas f32" name="1x3x4,zeros,alpha=2,beta=1,layout=rcc,pad=3:1:4,nan-guards,nan-c,fence-after=abc,seed=5162"></testcase>
<testcase classname="cublas f32" name="1x3x4,non-finite,alpha=2,beta=1,layout=rcc,pad=3:1:4,nan-guards,nan-c,fence-before=abc,seed=5163"></testcase>
<testcase classname="cublas f32" name="1x3x4,full-width,alpha=0.58333331346511841,beta=-0.73958331346511841,layout=rcc,pad=3:1:4,nan-guards,nan-c,seed=5164"></testcase>
<testcase classname="cublas f32" name="1x3x4,alpha=2,layout=rcc,pad=3:1:4,nan-guards,nan-c,seed=5165"></testcase>
<testcase classname="cublas f32" name="1x4x4,full-width,beta=-2,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5166"></testcase>
<testcase classname="cublas f32" name="1x4x4,beta=-2,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,reused,seed=5166"></testcase>
<testcase classname="cublas f32" name="1x4x4,zeros,beta=-2,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5168"></testcase>
<testcase classname="cublas f32" name="1x4x4,non-finite,beta=-2,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5169"></testcase>
<testcase classname="cublas f32" name="1x4x4,full-width,alpha=-0.61458331346511841,beta=0.66666668653488159,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5170"></testcase>
<testcase classname="cublas f32" name="1x4x4,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5171"></testcase>
<testcase classname="cublas f32" name="0x3x4,alpha=-1,beta=-0.5,layout=rcr,pad=1:5:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5172"></testcase>
<testcase classname="cublas f32" name="0x3x4,alpha=-1,beta=-0.5,layout=rcr,pad=1:5:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5173"></testcase>
<testcase classname="cublas f32" name="4x16577x4,full-width,alpha=2,beta=-2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,seed=5174"></testcase>
<testcase classname="cublas f32" name="4x16577x4,alpha=2,beta=-2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,reused,seed=5174"></testcase>
<testcase classname="cublas f32" name="4x16577x4,zeros,alpha=2,beta=-2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,fence-after=abc,seed=5176"></testcase>
<testcase classname="cublas f32" name="4x16577x4,non-finite,alpha=2,beta=-2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,fence-before=abc,seed=5177"></testcase>
<testcase classname="cublas f32" name="4x16577x4,full-width,alpha=0.69791668653488159,beta=0.58333331346511841,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,seed=5178"></testcase>
<testcase classname="cublas f32" name="4x16577x4,alpha=2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,seed=5179"></testcase>
<testcase classname="cublas f32" name="3x16635x5,full-width,beta=-0.5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,seed=5180"></testcase>
<testcase classname="cublas f32" name="3x16635x5,beta=-0.5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,reused,seed=5180"></testcase>
<testcase classname="cublas f32" name="3x16635x5,zeros,beta=-0.5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5182"></testcase>
<testcase classname="cublas f32" name="3x16635x5,non-finite,beta=-0.5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5183"></testcase>
<testcase classname="cublas f32" name="3x16635x5,full-width,alpha=0.70833331346511841,beta=-0.58333331346511841,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,seed=5184"></testcase>
<testcase classname="cublas f32" name="3x16635x5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,seed=5185"></testcase>
<testcase classname="cublas f32" name="3x1024x5,full-width,beta=1,layout=ccc,nan-guards,nan-c,seed=5186"></testcase>
<testcase classname="cublas f32" name="3x1024x5,beta=1,layout=ccc,nan-guards,nan-c,reused,seed=5186"></testcase>
<testcase classname="cublas f32" name="3x1024x5,zeros,beta=1,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=5188"></testcase>
<testcase classname="cublas f32" name="3x1024x5,non-finite,beta=1,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=5189"></testcase>
<testcase classname="cublas f32" name="3x1024x5,full-width,alpha=-0.51041668653488159,beta=0.67708331346511841,layout=ccc,nan-guards,nan-c,seed=5190"></testcase>
<testcase classname="cublas f32" name="3x1024x5,layout=ccc,nan-guards,nan-c,seed=5191"></testcase>
<testcase classname="cublas f32" name="3x1024x5,full-width,beta=1,layout=crc,pad=2:3:6,nan-guards,nan-c,seed=5192"></testcase>
<testcase classname="cublas f32" name="3x1024x5,beta=1,layout=crc,pad=2:3:6,nan-guards,nan-c,reused,seed=5192"></testcase>
<testcase classname="cublas f32" name="3x1024x5,zeros,beta=1,layout=crc,pad=2:3:6,nan-guards,nan-c,fence-after=abc,seed=5194"></testcase>
<testcase classname="cublas f32" name="3x1024x5,non-finite,beta=1,layout=crc,pad=2:3:6,nan-guards,nan-c,fence-before=abc,seed=5195"></testcase>
<testcase classname="cublas f32" name="3x1024x5,full-width,alpha=0.60416668653488159,beta=-0.55208331346511841,layout=crc,pad=2:3:6,nan-guards,nan-c,seed=5196"></testcase>
<testcase classname="cublas f32" name="3x1024x5,layout=crc,pad=2:3:6,nan-guards,nan-c,seed=5197"></testcase>
<testcase classname="cublas f32" name="3x103x4,full-width,layout=rcc,pad=5:3:4,nan-guards,nan-c,seed=5198"></testcase>
<testcase classname="cublas f32" name="3x103x4,layout=rcc,pad=5:3:4,nan-guards,nan-c,reused,seed=5198"></testcase>
<testcase classname="cublas f32" name="3x103x4,zeros,layout=rcc,pad=5:3:4,nan-guards,nan-c,fence-after=abc,seed=5200"></testcase>
<testcase classname="cublas f32" name="3x103x4,non-finite,layout=rcc,pad=5:3:4,nan-guards,nan-c,fence-before=abc,seed=5201"></testcase>
<testcase classname="cublas f32" name="3x103x4,full-width,alpha=-0.54166668653488159,beta=-0.57291668653488159,layout=rcc,pad=5:3:4,nan-guards,nan-c,seed=5202"></testcase>
<testcase classname="cublas f32" name="3x64x4,full-width,alpha=2,layout=rcc,nan-guards,nan-c,seed=5203"></testcase>
<testcase classname="cublas f32" name="3x64x4,alpha=2,layout=rcc,nan-guards,nan-c,reused,seed=5203"></testcase>
<testcase classname="cublas f32" name="3x64x4,zeros,alpha=2,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=5205"></testcase>
<testcase classname="cublas f32" name="3x64x4,non-finite,alpha=2,layout=rcc,nan-guards,nan-c,fence-before=abc,seed=5206"></testcase>
<testcase classname="cublas f32" name="3x64x4,full-width,alpha=0.55208331346511841,beta=-0.69791668653488159,layout=rcc,nan-guards,nan-c,seed=5207"></testcase>
<testcase classname="cublas f32" name="3x1x4,full-width,beta=1,layout=rcc,nan-guards,nan-c,seed=5208"></testcase>
<testcase classname="cublas f32" name="3x1x4,beta=1,layout=rcc,nan-guards,nan-c,reused,seed=5208"></testcase>
<testcase classname="cublas f32" name="3x1x4,zeros,beta=1,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=5210"></testcase>
<testcase classname="cublas f32" name="3x1x4,non-finite,beta=1,layout=rcc,nan-guards,nan-c,fence-before=abc,seed=5211"></testcase>
<testcase classname="cublas f32" name="3x1x4,full-width,alpha=0.66666668653488159,beta=-0.73958331346511841,layout=rcc,nan-guards,nan-c,seed=5212"></testcase>
<testcase classname="cublas f32" name="3x1x4,layout=rcc,nan-guards,nan-c,seed=5213"></testcase>
<testcase classname="cublas f32" name="3x1x6,full-width,beta=1,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,seed=5214"></testcase>
<testcase classname="cublas f32" name="3x1x6,beta=1,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,reused,seed=5214"></testcase>
<testcase classname="cublas f32" name="3x1x6,zeros,beta=1,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5216"></testcase>
<testcase classname="cublas f32" name="3x1x6,non-finite,beta=1,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5217"></testcase>
<testcase classname="cublas f32" name="3x1x6,full-width,alpha=0.72916668653488159,beta=0.51041668653488159,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,seed=5218"></testcase>
<testcase classname="cublas f32" name="3x1x6,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,seed=5219"></testcase>
<testcase classname="cublas f32" name="5x1x4,full-width,beta=1,layout=crr,nan-guards,nan-c,seed=5220"></testcase>
<testcase classname="cublas f32" name="5x1x4,beta=1,layout=crr,nan-guards,nan-c,reused,seed=5220"></testcase>
<testcase classname="cublas f32" name="5x1x4,zeros,beta=1,layout=crr,nan-guards,nan-c,fence-after=abc,seed=5222"></testcase>
<testcase classname="cublas f32" name="5x1x4,non-finite,beta=1,layout=crr,nan-guards,nan-c,fence-before=abc,seed=5223"></testcase>
<testcase classname="cublas f32" name="5x1x4,full-width,alpha=-0.58333331346511841,beta=0.55208331346511841,layout=crr,nan-guards,nan-c,seed=5224"></testcase>
<testcase classname="cublas f32" name="5x1x4,layout=crr,nan-guards,nan-c,seed=5225"></testcase>
<testcase classname="cublas f32" name="3x0x4,beta=1,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=5226"></testcase>
<testcase classname="cublas f32" name="3x0x4,beta=1,layout=rcc,nan-guards,nan-c,fence-before=abc,seed=5227"></testcase>
<testcase classname="cublas f32" name="4x3x16421,full-width,alpha=-2,beta=1,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,seed=5228"></testcase>
<testcase classname="cublas f32" name="4x3x16421,alpha=-2,beta=1,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,reused,seed=5228"></testcase>
<testcase classname="cublas f32" name="4x3x16421,zeros,alpha=-2,beta=1,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5230"></testcase>
<testcase classname="cublas f32" name="4x3x16421,non-finite,alpha=-2,beta=1,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=5231"></testcase>
<testcase classname="cublas f32" name="4x3x16421,full-width,alpha=-0.63541668653488159,beta=0.51041668653488159,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,seed=5232"></testcase>
<testcase classname="cublas f32" name="4x3x16421,alpha=-2,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,seed=5233"></testcase>
<testcase classname="cublas f32" name="4x5x16539,full-width,beta=-2,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5234"></testcase>
<testcase classname="cublas f32" name="4x5x16539,beta=-2,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,reused,seed=5234"></testcase>
<testcase classname="cublas f32" name="4x5x16539,zeros,beta=-2,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5236"></testcase>
<testcase classname="cublas f32" name="4x5x16539,non-finite,beta=-2,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5237"></testcase>
<testcase classname="cublas f32" name="4x5x16539,full-width,alpha=0.52083331346511841,beta=0.61458331346511841,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5238"></testcase>
<testcase classname="cublas f32" name="4x5x16539,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5239"></testcase>
<testcase classname="cublas f32" name="3x3x1024,full-width,beta=2,layout=rrc,pad=5:6:6,nan-guards,nan-c,seed=5240"></testcase>
<testcase classname="cublas f32" name="3x3x1024,beta=2,layout=rrc,pad=5:6:6,nan-guards,nan-c,reused,seed=5240"></testcase>
<testcase classname="cublas f32" name="3x3x1024,zeros,beta=2,layout=rrc,pad=5:6:6,nan-guards,nan-c,fence-after=abc,seed=5242"></testcase>
<testcase classname="cublas f32" name="3x3x1024,non-finite,beta=2,layout=rrc,pad=5:6:6,nan-guards,nan-c,fence-before=abc,seed=5243"></testcase>
<testcase classname="cublas f32" name="3x3x1024,full-width,alpha=-0.60416668653488159,beta=-0.66666668653488159,layout=rrc,pad=5:6:6,nan-guards,nan-c,seed=5244"></testcase>
<testcase classname="cublas f32" name="3x3x1024,layout=rrc,pad=5:6:6,nan-guards,nan-c,seed=5245"></testcase>
<testcase classname="cublas f32" name="3x3x1024,full-width,beta=1,layout=crr,nan-guards,nan-c,seed=5246"></testcase>
<testcase classname="cublas f32" name="3x3x1024,beta=1,layout=crr,nan-guards,nan-c,reused,seed=5246"></testcase>
<testcase classname="cublas f32" name="3x3x1024,zeros,beta=1,layout=crr,nan-guards,nan-c,fence-after=abc,seed=5248"></testcase>
<testcase classname="cublas f32" name="3x3x1024,non-finite,beta=1,layout=crr,nan-guards,nan-c,fence-before=abc,seed=5249"></testcase>
<testcase classname="cublas f32" name="3x3x1024,full-width,alpha=-0.72916668653488159,beta=-0.73958331346511841,layout=crr,nan-guards,nan-c,seed=5250"></testcase>
<testcase classname="cublas f32" name="3x3x1024,layout=crr,nan-guards,nan-c,seed=5251"></testcase>
<testcase classname="cublas f32" name="4x3x71,full-width,layout=ccr,nan-guards,nan-c,seed=5252"></testcase>
<testcase classname="cublas f32" name="4x3x71,layout=ccr,nan-guards,nan-c,reused,seed=5252"></testcase>
<testcase classname="cublas f32" name="4x3x71,zeros,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5254"></testcase>
<testcase classname="cublas f32" name="4x3x71,non-finite,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5255"></testcase>
<testcase classname="cublas f32" name="4x3x71,full-width,alpha=0.72916668653488159,beta=-0.67708331346511841,layout=ccr,nan-guards,nan-c,seed=5256"></testcase>
<testcase classname="cublas f32" name="4x3x1,full-width,alpha=-1,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,seed=5257"></testcase>
<testcase classname="cublas f32" name="4x3x1,alpha=-1,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5257"></testcase>
<testcase classname="cublas f32" name="4x3x1,zeros,alpha=-1,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5259"></testcase>
<testcase classname="cublas f32" name="4x3x1,non-finite,alpha=-1,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5260"></testcase>
<testcase classname="cublas f32" name="4x3x1,full-width,alpha=-0.69791668653488159,beta=0.66666668653488159,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,seed=5261"></testcase>
<testcase classname="cublas f32" name="3x4x1,full-width,beta=1,layout=rcr,nan-guards,nan-c,seed=5262"></testcase>
<testcase classname="cublas f32" name="3x4x1,beta=1,layout=rcr,nan-guards,nan-c,reused,seed=5262"></testcase>
<testcase classname="cublas f32" name="3x4x1,zeros,beta=1,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5264"></testcase>
<testcase classname="cublas f32" name="3x4x1,non-finite,beta=1,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5265"></testcase>
<testcase classname="cublas f32" name="3x4x1,full-width,alpha=-0.57291668653488159,beta=0.67708331346511841,layout=rcr,nan-guards,nan-c,seed=5266"></testcase>
<testcase classname="cublas f32" name="3x4x1,layout=rcr,nan-guards,nan-c,seed=5267"></testcase>
<testcase classname="cublas f32" name="3x3x1,full-width,beta=2,layout=crr,pad=6:4:4,nan-guards,nan-c,seed=5268"></testcase>
<testcase classname="cublas f32" name="3x3x1,beta=2,layout=crr,pad=6:4:4,nan-guards,nan-c,reused,seed=5268"></testcase>
<testcase classname="cublas f32" name="3x3x1,zeros,beta=2,layout=crr,pad=6:4:4,nan-guards,nan-c,fence-after=abc,seed=5270"></testcase>
<testcase classname="cublas f32" name="3x3x1,non-finite,beta=2,layout=crr,pad=6:4:4,nan-guards,nan-c,fence-before=abc,seed=5271"></testcase>
<testcase classname="cublas f32" name="3x3x1,full-width,alpha=-0.60416668653488159,beta=0.54166668653488159,layout=crr,pad=6:4:4,nan-guards,nan-c,seed=5272"></testcase>
<testcase classname="cublas f32" name="3x3x1,layout=crr,pad=6:4:4,nan-guards,nan-c,seed=5273"></testcase>
<testcase classname="cublas f32" name="3x4x0,full-width,alpha=0.5,beta=-0.5,layout=rrc,pad=2:3:6,nan-guards,nan-c,seed=5274"></testcase>
<testcase classname="cublas f32" name="3x4x0,alpha=0.5,beta=-0.5,layout=rrc,pad=2:3:6,nan-guards,nan-c,fence-after=abc,seed=5275"></testcase>
<testcase classname="cublas f32" name="3x4x0,non-finite,alpha=0.5,beta=-0.5,layout=rrc,pad=2:3:6,nan-guards,nan-c,fence-before=abc,seed=5276"></testcase>
<testcase classname="cublas f32" name="3x4x0,full-width,alpha=0.5,beta=0.55208331346511841,layout=rrc,pad=2:3:6,nan-guards,nan-c,seed=5277"></testcase>
<testcase classname="cublas f32" name="3x4x0,alpha=0.5,layout=rrc,pad=2:3:6,nan-guards,nan-c,seed=5278"></testcase>
<testcase classname="cublas f32" name="3x3x0,full-width,alpha=-1,beta=2,layout=rcr,pad=2:2:4,nan-guards,nan-c,seed=5279"></testcase>
<testcase classname="cublas f32" name="3x3x0,alpha=-1,beta=2,layout=rcr,pad=2:2:4,nan-guards,nan-c,fence-after=abc,seed=5280"></testcase>
<testcase classname="cublas f32" name="3x3x0,non-finite,alpha=-1,beta=2,layout=rcr,pad=2:2:4,nan-guards,nan-c,fence-before=abc,seed=5281"></testcase>
<testcase classname="cublas f32" name="3x3x0,full-width,alpha=-1,beta=0.60416668653488159,layout=rcr,pad=2:2:4,nan-guards,nan-c,seed=5282"></testcase>
<testcase classname="cublas f32" name="3x3x0,alpha=-1,layout=rcr,pad=2:2:4,nan-guards,nan-c,seed=5283"></testcase>
<testcase classname="cublas f32" name="16615x3x4,full-width,alpha=0,beta=0.5,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,seed=5284"></testcase>
<testcase classname="cublas f32" name="16615x3x4,alpha=0,beta=0.5,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5285"></testcase>
<testcase classname="cublas f32" name="16615x3x4,non-finite,alpha=0,beta=0.5,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5286"></testcase>
<testcase classname="cublas f32" name="16615x3x4,full-width,alpha=0,beta=-0.58333331346511841,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,seed=5287"></testcase>
<testcase classname="cublas f32" name="16615x3x4,alpha=0,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,seed=5288"></testcase>
<testcase classname="cublas f32" name="1024x4x4,full-width,alpha=0,beta=0.5,layout=crr,nan-guards,nan-c,seed=5289"></testcase>
<testcase classname="cublas f32" name="1024x4x4,alpha=0,beta=0.5,layout=crr,nan-guards,nan-c,fence-after=abc,seed=5290"></testcase>
<testcase classname="cublas f32" name="1024x4x4,non-finite,alpha=0,beta=0.5,layout=crr,nan-guards,nan-c,fence-before=abc,seed=5291"></testcase>
<testcase classname="cublas f32" name="1024x4x4,full-width,alpha=0,beta=0.51041668653488159,layout=crr,nan-guards,nan-c,seed=5292"></testcase>
<testcase classname="cublas f32" name="1024x4x4,alpha=0,layout=crr,nan-guards,nan-c,seed=5293"></testcase>
<testcase classname="cublas f32" name="91x64x64,full-width,alpha=0,beta=0.5,layout=ccc,pad=2:1:6,nan-guards,nan-c,seed=5294"></testcase>
<testcase classname="cublas f32" name="91x64x64,alpha=0,beta=0.5,layout=ccc,pad=2:1:6,nan-guards,nan-c,fence-after=abc,seed=5295"></testcase>
<testcase classname="cublas f32" name="91x64x64,non-finite,alpha=0,beta=0.5,layout=ccc,pad=2:1:6,nan-guards,nan-c,fence-before=abc,seed=5296"></testcase>
<testcase classname="cublas f32" name="91x64x64,full-width,alpha=0,beta=0.55208331346511841,layout=ccc,pad=2:1:6,nan-guards,nan-c,seed=5297"></testcase>
<testcase classname="cublas f32" name="91x64x64,alpha=0,layout=ccc,pad=2:1:6,nan-guards,nan-c,seed=5298"></testcase>
<testcase classname="cublas f32" name="64x83x7,full-width,alpha=0,beta=-2,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,seed=5299"></testcase>
<testcase classname="cublas f32" name="64x83x7,alpha=0,beta=-2,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5300"></testcase>
<testcase classname="cublas f32" name="64x83x7,non-finite,alpha=0,beta=-2,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5301"></testcase>
<testcase classname="cublas f32" name="64x83x7,full-width,alpha=0,beta=-0.72916668653488159,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,seed=5302"></testcase>
<testcase classname="cublas f32" name="64x83x7,alpha=0,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,seed=5303"></testcase>
<testcase classname="cublas f32" name="3x4x4,full-width,alpha=0,beta=-1,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5304"></testcase>
<testcase classname="cublas f32" name="3x4x4,alpha=0,beta=-1,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5305"></testcase>
<testcase classname="cublas f32" name="3x4x4,non-finite,alpha=0,beta=-1,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5306"></testcase>
<testcase classname="cublas f32" name="3x4x4,full-width,alpha=0,beta=0.55208331346511841,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5307"></testcase>
<testcase classname="cublas f32" name="3x4x4,alpha=0,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5308"></testcase>
<testcase classname="cublas f32" name="1x4x4,full-width,alpha=0,beta=2,layout=crr,pad=2:3:1,nan-guards,nan-c,seed=5309"></testcase>
<testcase classname="cublas f32" name="1x4x4,alpha=0,beta=2,layout=crr,pad=2:3:1,nan-guards,nan-c,fence-after=abc,seed=5310"></testcase>
<testcase classname="cublas f32" name="1x4x4,non-finite,alpha=0,beta=2,layout=crr,pad=2:3:1,nan-guards,nan-c,fence-before=abc,seed=5311"></testcase>
<testcase classname="cublas f32" name="1x4x4,full-width,alpha=0,beta=0.61458331346511841,layout=crr,pad=2:3:1,nan-guards,nan-c,seed=5312"></testcase>
<testcase classname="cublas f32" name="1x4x4,alpha=0,layout=crr,pad=2:3:1,nan-guards,nan-c,seed=5313"></testcase>
<testcase classname="cublas f32" name="0x3x6,alpha=0,beta=-1,layout=rrc,pad=3:2:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5314"></testcase>
<testcase classname="cublas f32" name="0x3x6,alpha=0,beta=-1,layout=rrc,pad=3:2:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5315"></testcase>
<testcase classname="cublas f32" name="3x16397x4,full-width,alpha=0,beta=-1,layout=ccr,pad=2:1:2,nan-guards,nan-c,seed=5316"></testcase>
<testcase classname="cublas f32" name="3x16397x4,alpha=0,beta=-1,layout=ccr,pad=2:1:2,nan-guards,nan-c,fence-after=abc,seed=5317"></testcase>
<testcase classname="cublas f32" name="3x16397x4,non-finite,alpha=0,beta=-1,layout=ccr,pad=2:1:2,nan-guards,nan-c,fence-before=abc,seed=5318"></testcase>
<testcase classname="cublas f32" name="3x16397x4,full-width,alpha=0,beta=-0.54166668653488159,layout=ccr,pad=2:1:2,nan-guards,nan-c,seed=5319"></testcase>
<testcase classname="cublas f32" name="3x16397x4,alpha=0,layout=ccr,pad=2:1:2,nan-guards,nan-c,seed=5320"></testcase>
<testcase classname="cublas f32" name="5x1024x6,full-width,alpha=0,beta=-2,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,seed=5321"></testcase>
<testcase classname="cublas f32" name="5x1024x6,alpha=0,beta=-2,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5322"></testcase>
<testcase classname="cublas f32" name="5x1024x6,non-finite,alpha=0,beta=-2,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5323"></testcase>
<testcase classname="cublas f32" name="5x1024x6,full-width,alpha=0,beta=-0.72916668653488159,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,seed=5324"></testcase>
<testcase classname="cublas f32" name="5x1024x6,alpha=0,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,seed=5325"></testcase>
<testcase classname="cublas f32" name="3x1x5,full-width,alpha=0,beta=0.5,layout=rrc,nan-guards,nan-c,seed=5326"></testcase>
<testcase classname="cublas f32" name="3x1x5,alpha=0,beta=0.5,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=5327"></testcase>
<testcase classname="cublas f32" name="3x1x5,non-finite,alpha=0,beta=0.5,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=5328"></testcase>
<testcase classname="cublas f32" name="3x1x5,full-width,alpha=0,beta=0.70833331346511841,layout=rrc,nan-guards,nan-c,seed=5329"></testcase>
<testcase classname="cublas f32" name="3x1x5,alpha=0,layout=rrc,nan-guards,nan-c,seed=5330"></testcase>
<testcase classname="cublas f32" name="3x0x5,alpha=0,beta=-2,layout=rcr,pad=6:6:6,nan-guards,nan-c,fence-after=abc,seed=5331"></testcase>
<testcase classname="cublas f32" name="3x0x5,alpha=0,beta=-2,layout=rcr,pad=6:6:6,nan-guards,nan-c,fence-before=abc,seed=5332"></testcase>
<testcase classname="cublas f32" name="3x7x16453,full-width,alpha=0,beta=-1,nan-guards,nan-c,seed=5333"></testcase>
<testcase classname="cublas f32" name="3x7x16453,alpha=0,beta=-1,nan-guards,nan-c,fence-after=abc,seed=5334"></testcase>
<testcase classname="cublas f32" name="3x7x16453,non-finite,alpha=0,beta=-1,nan-guards,nan-c,fence-before=abc,seed=5335"></testcase>
<testcase classname="cublas f32" name="3x7x16453,full-width,alpha=0,beta=0.51041668653488159,nan-guards,nan-c,seed=5336"></testcase>
<testcase classname="cublas f32" name="3x7x16453,alpha=0,nan-guards,nan-c,seed=5337"></testcase>
<testcase classname="cublas f32" name="3x3x1024,full-width,alpha=0,beta=0.5,layout=rcr,nan-guards,nan-c,seed=5338"></testcase>
<testcase classname="cublas f32" name="3x3x1024,alpha=0,beta=0.5,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5339"></testcase>
<testcase classname="cublas f32" name="3x3x1024,non-finite,alpha=0,beta=0.5,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5340"></testcase>
<testcase classname="cublas f32" name="3x3x1024,full-width,alpha=0,beta=0.61458331346511841,layout=rcr,nan-guards,nan-c,seed=5341"></testcase>
<testcase classname="cublas f32" name="3x3x1024,alpha=0,layout=rcr,nan-guards,nan-c,seed=5342"></testcase>
<testcase classname="cublas f32" name="4x4x81,full-width,alpha=0,beta=2,layout=rrc,pad=4:1:1,nan-guards,nan-c,seed=5343"></testcase>
<testcase classname="cublas f32" name="4x4x81,alpha=0,beta=2,layout=rrc,pad=4:1:1,nan-guards,nan-c,fence-after=abc,seed=5344"></testcase>
<testcase classname="cublas f32" name="4x4x81,non-finite,alpha=0,beta=2,layout=rrc,pad=4:1:1,nan-guards,nan-c,fence-before=abc,seed=5345"></testcase>
<testcase classname="cublas f32" name="4x4x81,full-width,alpha=0,beta=-0.51041668653488159,layout=rrc,pad=4:1:1,nan-guards,nan-c,seed=5346"></testcase>
<testcase classname="cublas f32" name="4x4x81,alpha=0,layout=rrc,pad=4:1:1,nan-guards,nan-c,seed=5347"></testcase>
<testcase classname="cublas f32" name="3x5x1,full-width,alpha=0,beta=-0.5,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,seed=5348"></testcase>
<testcase classname="cublas f32" name="3x5x1,alpha=0,beta=-0.5,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5349"></testcase>
<testcase classname="cublas f32" name="3x5x1,non-finite,alpha=0,beta=-0.5,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=5350"></testcase>
<testcase classname="cublas f32" name="3x5x1,full-width,alpha=0,beta=-0.67708331346511841,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,seed=5351"></testcase>
<testcase classname="cublas f32" name="3x5x1,alpha=0,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,seed=5352"></testcase>
<testcase classname="cublas f32" name="3x3x0,full-width,alpha=0,beta=-2,layout=ccr,nan-guards,nan-c,seed=5353"></testcase>
<testcase classname="cublas f32" name="3x3x0,alpha=0,beta=-2,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5354"></testcase>
<testcase classname="cublas f32" name="3x3x0,non-finite,alpha=0,beta=-2,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5355"></testcase>
<testcase classname="cublas f32" name="3x3x0,full-width,alpha=0,beta=-0.70833331346511841,layout=ccr,nan-guards,nan-c,seed=5356"></testcase>
<testcase classname="cublas f32" name="3x3x0,alpha=0,layout=ccr,nan-guards,nan-c,seed=5357"></testcase>
<testcase classname="cublas f32" name="4x3x0,full-width,alpha=-2,beta=1,layout=crr,pad=3:6:2,ld-multiple=8,nan-guards,nan-c,seed=5358"></testcase>
<testcase classname="cublas f32" name="4x3x0,alpha=-2,beta=1,layout=crr,pad=3:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5359"></testcase>
<testcase classname="cublas f32" name="4x3x0,non-finite,alpha=-2,beta=1,layout=crr,pad=3:6:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5360"></testcase>
<testcase classname="cublas f32" name="3x3x5,full-width,alpha=0,beta=1,layout=ccr,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,seed=5361"></testcase>
<testcase classname="cublas f32" name="3x3x5,alpha=0,beta=1,layout=ccr,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5362"></testcase>
<testcase classname="cublas f32" name="3x3x5,non-finite,alpha=0,beta=1,layout=ccr,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5363"></testcase>
<testcase classname="cublas f32" name="3x4x4,full-width,alpha=0,layout=rcr,nan-guards,nan-c,seed=5364"></testcase>
<testcase classname="cublas f32" name="3x4x4,alpha=0,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5365"></testcase>
<testcase classname="cublas f32" name="3x4x4,non-finite,alpha=0,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5366"></testcase>
<testcase classname="cublas f32" name="1025x3x1031,full-width,alpha=-2,beta=1,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,seed=5367"></testcase>
<testcase classname="cublas f32" name="1025x3x1031,alpha=-2,beta=1,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,reused,seed=5367"></testcase>
<testcase classname="cublas f32" name="1025x3x1031,zeros,alpha=-2,beta=1,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,fence-after=abc,seed=5369"></testcase>
<testcase classname="cublas f32" name="1025x3x1031,non-finite,alpha=-2,beta=1,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,fence-before=abc,seed=5370"></testcase>
<testcase classname="cublas f32" name="1025x3x1031,full-width,alpha=-0.63541668653488159,beta=-0.69791668653488159,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,seed=5371"></testcase>
<testcase classname="cublas f32" name="1025x3x1031,alpha=-2,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,seed=5372"></testcase>
<testcase classname="cublas f32" name="3x1033x1025,full-width,alpha=-2,beta=0.5,layout=crr,pad=4:4:4,nan-guards,nan-c,seed=5373"></testcase>
<testcase classname="cublas f32" name="3x1033x1025,alpha=-2,beta=0.5,layout=crr,pad=4:4:4,nan-guards,nan-c,reused,seed=5373"></testcase>
<testcase classname="cublas f32" name="3x1033x1025,zeros,alpha=-2,beta=0.5,layout=crr,pad=4:4:4,nan-guards,nan-c,fence-after=abc,seed=5375"></testcase>
<testcase classname="cublas f32" name="3x1033x1025,non-finite,alpha=-2,beta=0.5,layout=crr,pad=4:4:4,nan-guards,nan-c,fence-before=abc,seed=5376"></testcase>
<testcase classname="cublas f32" name="3x1033x1025,full-width,alpha=0.67708331346511841,beta=0.69791668653488159,layout=crr,pad=4:4:4,nan-guards,nan-c,seed=5377"></testcase>
<testcase classname="cublas f32" name="3x1033x1025,alpha=-2,layout=crr,pad=4:4:4,nan-guards,nan-c,seed=5378"></testcase>
<testcase classname="cublas f32" name="17x64x27,layout=rcr,pad=6:4:3,nan-guards,nan-c,fence-after=abc,seed=5379"></testcase>
<testcase classname="cublas f32" name="12x11x17,non-finite,beta=-1,layout=crc,pad=5:4:1,ld-multiple=8,nan-guards,nan-c,seed=5380"></testcase>
<testcase classname="cublas f32" name="10x640x16,non-finite,beta=-1,layout=ccc,pad=5:3:1,nan-guards,nan-c,seed=5381"></testcase>
<testcase classname="cublas f32" name="14x128x128,non-finite,alpha=-0.5,beta=-1,layout=ccr,nan-guards,nan-c,seed=5382"></testcase>
<testcase classname="cublas f32" name="6x256x32,zeros,beta=1,layout=rcr,pad=1:5:1,nan-guards,nan-c,fence-before=abc,seed=5383"></testcase>
<testcase classname="cublas f32" name="16x64x14,full-width,alpha=0.69791668653488159,beta=0.66666668653488159,layout=crr,nan-guards,nan-c,seed=5384"></testcase>
<testcase classname="cublas f32" name="14x32x32,beta=0.5,layout=rcc,pad=1:1:5,ld-multiple=8,nan-guards,nan-c,reused,seed=5385"></testcase>
<testcase classname="cublas f32" name="448x30x17,full-width,alpha=0.58333331346511841,beta=0.73958331346511841,layout=crc,pad=5:1:5,offset=3:1:1,ld-multiple=8,nan-guards,nan-c,seed=5386"></testcase>
<testcase classname="cublas f32" name="448x27x32,full-width,alpha=-1,layout=crr,nan-guards,nan-c,fence-after=abc,seed=5387"></testcase>
<testcase classname="cublas f32" name="64x128x28,full-width,alpha=-0.67708331346511841,beta=-0.58333331346511841,layout=crc,pad=5:1:5,ld-multiple=8,nan-guards,nan-c,seed=5388"></testcase>
<testcase classname="cublas f32" name="16x17x16,alpha=-0.5,beta=1,layout=rcr,pad=5:5:6,nan-guards,nan-c,fence-after=abc,seed=5389"></testcase>
<testcase classname="cublas f32" name="128x11x12,full-width,alpha=0.67708331346511841,beta=0.63541668653488159,layout=ccc,pad=3:1:3,offset=1:1:1,nan-guards,nan-c,seed=5390"></testcase>
<testcase classname="cublas f32" name="10x6x64,full-width,alpha=-0.5,beta=2,layout=ccr,nan-guards,nan-c,seed=5391"></testcase>
<testcase classname="cublas f32" name="39x25x1,full-width,beta=1,layout=rrc,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5392"></testcase>
<testcase classname="cublas f32" name="7052x0x0,non-finite,alpha=-0.5,beta=-0.5,layout=crc,pad=3:6:3,ld-multiple=8,nan-guards,nan-c,seed=5393"></testcase>
<testcase classname="cublas f32" name="192x0x23,alpha=0,beta=2,layout=ccc,pad=5:4:3,offset=3:3:3,nan-guards,nan-c,seed=5394"></testcase>
<testcase classname="cublas f32" name="768x16x9,full-width,alpha=-0.60416668653488159,beta=-0.70833331346511841,layout=rcc,nan-guards,nan-c,seed=5395"></testcase>
<testcase classname="cublas f32" name="3x192x1,full-width,alpha=-0.73958331346511841,beta=0.72916668653488159,layout=rrc,pad=2:1:4,offset=1:1:3,nan-guards,nan-c,seed=5396"></testcase>
<testcase classname="cublas f32" name="56x15x13,alpha=-0.5,beta=1,layout=ccc,pad=1:2:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5397"></testcase>
<testcase classname="cublas f32" name="68x32x2,non-finite,layout=rrc,pad=3:5:3,offset=1:1:3,nan-guards,nan-c,seed=5398"></testcase>
<testcase classname="cublas f32" name="3x10x1292,beta=2,layout=rcc,nan-guards,nan-c,reused,seed=5399"></testcase>
<testcase classname="cublas f32" name="10x93x128,full-width,alpha=-0.5,beta=1,layout=ccc,pad=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5400"></testcase>
<testcase classname="cublas f32" name="320x9x32,alpha=0.5,beta=0.5,pad=1:2:6,ld-multiple=8,nan-guards,nan-c,seed=5401"></testcase>
<testcase classname="cublas f32" name="3x0x16,non-finite,beta=1,layout=ccc,nan-guards,nan-c,seed=5402"></testcase>
<testcase classname="cublas f32" name="128x20x20,full-width,alpha=-0.67708331346511841,beta=-0.73958331346511841,layout=rcc,pad=3:1:1,offset=3:1:1,nan-guards,nan-c,seed=5403"></testcase>
<testcase classname="cublas f32" name="64x64x64,layout=crc,pad=5:3:1,nan-guards,nan-c,reused,seed=5404"></testcase>
<testcase classname="cublas f32" name="128x4x7,full-width,pad=4:5:3,nan-guards,nan-c,seed=5405"></testcase>
<testcase classname="cublas f32" name="16x768x1,full-width,alpha=0.66666668653488159,beta=0.52083331346511841,layout=crr,pad=3:5:5,nan-guards,nan-c,seed=5406"></testcase>
<testcase classname="cublas f32" name="9x64x10,beta=1,layout=ccc,pad=2:5:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5407"></testcase>
<testcase classname="cublas f32" name="17x9x3,full-width,alpha=0.5,beta=-1,layout=crr,pad=4:6:2,nan-guards,nan-c,seed=5408"></testcase>
<testcase classname="cublas f32" name="128x3x0,alpha=0,beta=1,layout=crc,pad=3:4:5,ld-multiple=8,nan-guards,nan-c,reused,seed=5409"></testcase>
<testcase classname="cublas f32" name="16x358x16,beta=-0.5,layout=crc,nan-guards,nan-c,seed=5410"></testcase>
<testcase classname="cublas f32" name="10x32x64,layout=crr,pad=5:3:3,offset=1:1:3,nan-guards,nan-c,reused,seed=5411"></testcase>
<testcase classname="cublas f32" name="7x34x17,full-width,alpha=-1,beta=-0.5,layout=rcr,pad=2:6:5,nan-guards,nan-c,fence-after=abc,seed=5412"></testcase>
<testcase classname="cublas f32" name="192x128x9,layout=rrc,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,fence-after=abc,seed=5413"></testcase>
<testcase classname="cublas f32" name="22x16x37,full-width,alpha=0,layout=crr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5414"></testcase>
<testcase classname="cublas f32" name="64x4x32,full-width,beta=1,layout=rcc,pad=5:1:3,ld-multiple=8,nan-guards,nan-c,seed=5415"></testcase>
<testcase classname="cublas f32" name="128x53x32,non-finite,alpha=-0.5,beta=1,layout=crc,pad=5:4:1,nan-guards,nan-c,seed=5416"></testcase>
<testcase classname="cublas f32" name="8x4x64,full-width,alpha=0.63541668653488159,beta=-0.52083331346511841,layout=crr,pad=3:1:3,nan-guards,nan-c,seed=5417"></testcase>
<testcase classname="cublas f32" name="1472x9x11,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=5418"></testcase>
<testcase classname="cublas f32" name="9x64x9,non-finite,alpha=-0.5,beta=-0.5,layout=ccr,pad=4:4:1,ld-multiple=8,nan-guards,nan-c,seed=5419"></testcase>
<testcase classname="cublas f32" name="16x13x2,full-width,alpha=-2,beta=1,layout=rcr,pad=5:1:2,ld-multiple=8,nan-guards,nan-c,seed=5420"></testcase>
<testcase classname="cublas f32" name="3x174x120,full-width,alpha=0,beta=-1,layout=crc,nan-guards,nan-c,seed=5421"></testcase>
<testcase classname="cublas f32" name="768x1x38,beta=-1,layout=rrc,pad=5:6:3,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=5422"></testcase>
<testcase classname="cublas f32" name="192x1x12,full-width,beta=-2,layout=crr,pad=5:2:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5423"></testcase>
<testcase classname="cublas f32" name="12x250x12,zeros,alpha=2,beta=1,layout=rrc,pad=3:5:3,offset=1:3:1,nan-guards,nan-c,fence-before=abc,seed=5424"></testcase>
<testcase classname="cublas f32" name="896x32x3,zeros,alpha=-1,layout=crr,pad=5:3:3,nan-guards,nan-c,fence-before=abc,seed=5425"></testcase>
<testcase classname="cublas f32" name="16x2x0,full-width,alpha=0.64583331346511841,beta=0.67708331346511841,layout=crr,nan-guards,nan-c,seed=5426"></testcase>
<testcase classname="cublas f32" name="2x10x6,beta=1,layout=rcc,pad=1:3:1,offset=3:3:3,nan-guards,nan-c,reused,seed=5427"></testcase>
<testcase classname="cublas f32" name="21x32x128,non-finite,beta=1,layout=rcr,pad=1:3:3,offset=1:3:1,nan-guards,nan-c,seed=5428"></testcase>
<testcase classname="cublas f32" name="2x192x7,full-width,alpha=-0.70833331346511841,beta=0.55208331346511841,layout=rrc,pad=6:5:1,offset=1:1:3,nan-guards,nan-c,seed=5429"></testcase>
<testcase classname="cublas f32" name="256x52x12,beta=1,layout=rcr,pad=5:3:5,nan-guards,nan-c,fence-after=abc,seed=5430"></testcase>
<testcase classname="cublas f32" name="32x832x9,non-finite,alpha=2,layout=ccc,pad=1:2:5,nan-guards,nan-c,seed=5431"></testcase>
<testcase classname="cublas f32" name="384x8x26,alpha=0,beta=1,layout=ccc,pad=5:3:5,ld-multiple=8,nan-guards,nan-c,seed=5432"></testcase>
<testcase classname="cublas f32" name="3x11x576,full-width,alpha=2,beta=-0.5,layout=crc,pad=2:4:4,offset=1:3:3,nan-guards,nan-c,seed=5433"></testcase>
<testcase classname="cublas f32" name="13x16x576,alpha=-1,beta=-0.5,layout=ccr,pad=6:3:3,ld-multiple=8,nan-guards,nan-c,reused,seed=5434"></testcase>
<testcase classname="cublas f32" name="0x16x1,beta=-2,pad=4:1:1,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=5435"></testcase>
<testcase classname="cublas f32" name="16x365x32,full-width,alpha=-0.63541668653488159,beta=-0.60416668653488159,layout=ccc,pad=1:3:5,nan-guards,nan-c,seed=5436"></testcase>
<testcase classname="cublas f32" name="10x5x576,beta=0.5,layout=rcr,pad=3:5:2,ld-multiple=8,nan-guards,nan-c,seed=5437"></testcase>
<testcase classname="cublas f32" name="16x1x1058,alpha=-1,beta=0.5,layout=rrc,pad=3:4:5,offset=1:1:1,nan-guards,nan-c,reused,seed=5438"></testcase>
<testcase classname="cublas f32" name="0x128x8,alpha=2,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5439"></testcase>
<testcase classname="cublas f32" name="128x9x18,zeros,beta=1,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=5440"></testcase>
<testcase classname="cublas f32" name="10x32x192,full-width,alpha=-0.54166668653488159,beta=-0.52083331346511841,nan-guards,nan-c,seed=5441"></testcase>
<testcase classname="cublas f32" name="9x5x3,full-width,alpha=0.51041668653488159,beta=0.57291668653488159,layout=ccr,nan-guards,nan-c,seed=5442"></testcase>
<testcase classname="cublas f32" name="38x128x32,full-width,alpha=-0.52083331346511841,beta=0.51041668653488159,layout=rcc,pad=5:1:5,nan-guards,nan-c,seed=5443"></testcase>
<testcase classname="cublas f32" name="1x32x0,full-width,beta=1,layout=crc,pad=2:3:4,nan-guards,nan-c,fence-after=abc,seed=5444"></testcase>
<testcase classname="cublas f32" name="31x1x32,full-width,alpha=-0.57291668653488159,beta=-0.72916668653488159,layout=ccr,pad=2:5:2,nan-guards,nan-c,seed=5445"></testcase>
<testcase classname="cublas f32" name="19x16x11,non-finite,alpha=-2,layout=ccr,nan-guards,nan-c,seed=5446"></testcase>
<testcase classname="cublas f32" name="29x11x64,non-finite,alpha=-2,beta=1,layout=rrc,pad=1:6:2,ld-multiple=8,nan-guards,nan-c,seed=5447"></testcase>
<testcase classname="cublas f32" name="4x3x1440,zeros,alpha=-0.5,beta=0.5,layout=ccc,pad=5:3:5,offset=1:3:1,nan-guards,nan-c,fence-before=abc,seed=5448"></testcase>
<testcase classname="cublas f32" name="1x32x192,alpha=-1,beta=1,pad=3:3:5,nan-guards,nan-c,reused,seed=5449"></testcase>
<testcase classname="cublas f32" name="192x64x16,non-finite,alpha=-0.5,beta=-1,layout=crc,pad=1:3:1,nan-guards,nan-c,seed=5450"></testcase>
<testcase classname="cublas f32" name="1x0x0,non-finite,alpha=2,layout=rcr,pad=6:2:2,offset=1:3:1,nan-guards,nan-c,seed=5451"></testcase>
<testcase classname="cublas f32" name="16x804x16,beta=2,layout=crr,pad=3:3:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5452"></testcase>
<testcase classname="cublas f32" name="109x16x15,zeros,alpha=0,beta=0.5,layout=crc,pad=6:5:6,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=5453"></testcase>
<testcase classname="cublas f32" name="32x94x64,beta=1,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=5454"></testcase>
<testcase classname="cublas f32" name="6x3956x2,zeros,alpha=2,beta=-0.5,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=5455"></testcase>
<testcase classname="cublas f32" name="10x17x64,zeros,alpha=-2,beta=1,layout=rrc,pad=3:2:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5456"></testcase>
<testcase classname="cublas f32" name="0x64x192,alpha=2,beta=1,layout=ccc,pad=6:3:4,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5457"></testcase>
<testcase classname="cublas f32" name="384x1x0,alpha=0,beta=-1,layout=rrc,pad=4:4:3,nan-guards,nan-c,reused,seed=5458"></testcase>
<testcase classname="cublas f32" name="32x17x7,non-finite,alpha=0.5,layout=rrc,pad=2:6:1,ld-multiple=8,nan-guards,nan-c,seed=5459"></testcase>
<testcase classname="cublas f32" name="11x2x3,full-width,alpha=-0.51041668653488159,beta=-0.51041668653488159,layout=ccc,nan-guards,nan-c,seed=5460"></testcase>
<testcase classname="cublas f32" name="16x0x19,non-finite,alpha=-1,beta=1,layout=ccc,pad=3:4:3,offset=1:1:3,nan-guards,nan-c,seed=5461"></testcase>
<testcase classname="cublas f32" name="16x27x64,full-width,alpha=-2,layout=crc,pad=5:6:3,nan-guards,nan-c,seed=5462"></testcase>
<testcase classname="cublas f32" name="64x11x44,full-width,nan-guards,nan-c,fence-after=abc,seed=5463"></testcase>
<testcase classname="cublas f32" name="128x0x19,full-width,alpha=-0.64583331346511841,beta=-0.70833331346511841,layout=rrc,pad=2:6:5,nan-guards,nan-c,seed=5464"></testcase>
<testcase classname="cublas f32" name="128x17x4,beta=1,layout=crr,pad=5:2:6,nan-guards,nan-c,reused,seed=5465"></testcase>
<testcase classname="cublas f32" name="5634x1x1,full-width,layout=ccr,pad=5:2:6,offset=3:3:3,nan-guards,nan-c,seed=5466"></testcase>
<testcase classname="cublas f32" name="11x6x16,full-width,alpha=-2,beta=-1,layout=crr,nan-guards,nan-c,seed=5467"></testcase>
<testcase classname="cublas f32" name="64x128x16,full-width,nan-guards,nan-c,fence-after=abc,seed=5468"></testcase>
<testcase classname="cublas f32" name="1080x1x16,alpha=-2,beta=1,layout=rcr,pad=1:1:4,offset=3:1:3,ld-multiple=8,nan-guards,nan-c,seed=5469"></testcase>
<testcase classname="cublas f32" name="192x0x4,alpha=-0.5,beta=1,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5470"></testcase>
<testcase classname="cublas f32" name="0x44x192,zeros,alpha=0.5,beta=1,layout=crc,pad=4:1:2,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5471"></testcase>
<testcase classname="cublas f32" name="64x7x4,non-finite,beta=2,layout=crr,nan-guards,nan-c,seed=5472"></testcase>
<testcase classname="cublas f32" name="13x8x256,non-finite,alpha=-2,beta=0.5,layout=rrc,pad=3:1:6,offset=1:1:3,nan-guards,nan-c,seed=5473"></testcase>
<testcase classname="cublas f32" name="32x5x192,alpha=-1,layout=ccc,pad=1:3:5,offset=1:3:3,nan-guards,nan-c,reused,seed=5474"></testcase>
<testcase classname="cublas f32" name="32x128x128,full-width,alpha=0,beta=2,pad=3:3:3,ld-multiple=8,nan-guards,nan-c,seed=5475"></testcase>
<testcase classname="cublas f32" name="195x61x23,full-width,alpha=0.60416668653488159,beta=0.51041668653488159,layout=rrc,pad=2:6:4,nan-guards,nan-c,seed=5476"></testcase>
<testcase classname="cublas f32" name="26x36x6,non-finite,alpha=-0.5,beta=-0.5,layout=crc,pad=3:3:5,offset=1:1:1,nan-guards,nan-c,seed=5477"></testcase>
<testcase classname="cublas f32" name="11x11x39,beta=-1,layout=crr,nan-guards,nan-c,reused,seed=5478"></testcase>
<testcase classname="cublas f32" name="22x32x32,beta=1,layout=ccc,pad=5:3:1,offset=3:1:3,nan-guards,nan-c,reused,seed=5479"></testcase>
<testcase classname="cublas f32" name="16x192x15,layout=crr,pad=3:3:5,offset=1:3:3,nan-guards,nan-c,seed=5480"></testcase>
<testcase classname="cublas f32" name="64x13x12,full-width,alpha=2,beta=2,pad=5:6:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5481"></testcase>
<testcase classname="cublas f32" name="19x11x20,full-width,alpha=-2,pad=1:6:6,nan-guards,nan-c,seed=5482"></testcase>
<testcase classname="cublas f32" name="74x0x128,non-finite,alpha=-2,beta=1,pad=5:6:6,offset=3:1:3,ld-multiple=8,nan-guards,nan-c,seed=5483"></testcase>
<testcase classname="cublas f32" name="32x1x6,non-finite,beta=2,layout=rcr,pad=3:1:2,offset=3:1:1,ld-multiple=8,nan-guards,nan-c,seed=5484"></testcase>
<testcase classname="cublas f32" name="32x128x16,full-width,beta=2,layout=rcr,pad=1:3:3,nan-guards,nan-c,fence-after=abc,seed=5485"></testcase>
<testcase classname="cublas f32" name="576x0x13,layout=crr,pad=1:2:6,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5486"></testcase>
<testcase classname="cublas f32" name="14x0x0,non-finite,alpha=-2,beta=-2,layout=crr,nan-guards,nan-c,seed=5487"></testcase>
<testcase classname="cublas f32" name="9x161x17,layout=rrc,pad=4:6:2,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=5488"></testcase>
<testcase classname="cublas f32" name="15x32x64,full-width,alpha=0.5,beta=-1,layout=ccc,pad=6:1:6,ld-multiple=8,nan-guards,nan-c,seed=5489"></testcase>
<testcase classname="cublas f32" name="18x1x64,non-finite,alpha=-2,beta=1,layout=rcc,pad=1:3:5,ld-multiple=8,nan-guards,nan-c,seed=5490"></testcase>
<testcase classname="cublas f32" name="21x64x128,alpha=2,layout=ccc,nan-guards,nan-c,seed=5491"></testcase>
<testcase classname="cublas f32" name="128x0x14,alpha=0.5,beta=-1,layout=crr,pad=5:6:6,offset=1:3:3,nan-guards,nan-c,seed=5492"></testcase>
<testcase classname="cublas f32" name="1x21x16,alpha=-2,beta=1,layout=rcr,pad=3:3:6,nan-guards,nan-c,reused,seed=5493"></testcase>
<testcase classname="cublas f32" name="128x11x192,zeros,alpha=-2,beta=-1,layout=ccr,pad=1:1:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5494"></testcase>
<testcase classname="cublas f32" name="128x15x154,full-width,beta=1,layout=crr,pad=3:6:2,ld-multiple=8,nan-guards,nan-c,seed=5495"></testcase>
<testcase classname="cublas f32" name="64x76x0,non-finite,alpha=-0.5,beta=1,layout=crr,pad=3:5:3,nan-guards,nan-c,seed=5496"></testcase>
<testcase classname="cublas f32" name="64x128x14,beta=1,layout=rrc,pad=1:5:1,nan-guards,nan-c,reused,seed=5497"></testcase>
<testcase classname="cublas f32" name="2x8x3536,full-width,alpha=0.5,layout=ccc,pad=3:1:3,ld-multiple=8,nan-guards,nan-c,seed=5498"></testcase>
<testcase classname="cublas f32" name="1x64x64,wide,seed=5499"></testcase>
<testcase classname="cublas f32" name="1x64x64,small-a,seed=5500"></testcase>
<testcase classname="cublas f32" name="1x64x64,subnormal-a,seed=5501"></testcase>
<testcase classname="cublas f32" name="64x1x64,wide,seed=5502"></testcase>
<testcase classname="cublas f32" name="64x1x64,small-a,seed=5503"></testcase>
<testcase classname="cublas f32" name="64x1x64,subnormal-a,seed=5504"></testcase>
<testcase classname="cublas f32" name="37x29x7,wide,seed=5505"></testcase>
<testcase classname="cublas f32" name="37x29x7,small-a,seed=5506"></testcase>
<testcase classname="cublas f32" name="37x29x7,subnormal-a,seed=5507"></testcase>
<testcase classname="cublas f32" name="128x128x64,wide,seed=5508"></testcase>
<testcase classname="cublas f32" name="128x128x64,small-a,seed=5509"></testcase>
<testcase classname="cublas f32" name="128x128x64,subnormal-a,seed=5510"></testcase>
<testcase classname="cublas f32" name="24x16x8,small-a,alpha=9.3132257461547852e-10,seed=5511"></testcase>
<testcase classname="cublas f32" name="24x16x8,small-a,beta=5.9604644775390625e-08,seed=5512"></testcase>
<testcase classname="cublas f32" name="24x16x8,normal,alpha=0.99993896484375,seed=5513"></testcase>
<testcase classname="cublas f32" name="24x16x8,normal,beta=1.00006103515625,seed=5514"></testcase>
<testcase classname="cublas f32" name="24x16x8,normal,alpha=-100,beta=1,seed=5515"></testcase>
<testcase classname="cublas f32" name="24x16x8,normal,beta=100,seed=5516"></testcase>
<testcase classname="cublas f32" name="59x15x128,beta=0.5,layout=ccr,pad=2:3:6,ld-multiple=8,bias=f32,nan-guards,nan-c,seed=5517"></testcase>
<testcase classname="cublas f32" name="16x64x97,full-width,alpha=-0.73958331346511841,beta=0.67708331346511841,layout=crr,pad=3:5:1,offset=1:3:1,relu,nan-guards,nan-c,seed=5518"></testcase>
<testcase classname="cublas f32" name="17x16x32,beta=0.5,layout=rcr,bias=f32,relu,nan-guards,nan-c,seed=5519"></testcase>
<testcase classname="cublas f32" name="128x1x11,zeros,alpha=0.5,beta=1,layout=rcr,pad=2:6:2,gelu-tanh,nan-guards,nan-c,fence-before=abc,seed=5520"></testcase>
<testcase classname="cublas f32" name="2789x16x11,beta=0.5,layout=crr,pad=2:5:6,ld-multiple=8,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5521"></testcase>
<testcase classname="cublas f32" name="0x20x13,non-finite,alpha=2,layout=rrc,pad=2:3:2,ld-multiple=8,batches=9,shared=b,nan-guards,nan-c,seed=5522"></testcase>
<testcase classname="cublas f32" name="16x1026x12,layout=crc,pad=3:1:5,bias=f32,batches=1,nan-guards,nan-c,reused,seed=5523"></testcase>
<testcase classname="cublas f32" name="128x128x29,full-width,alpha=-0.52083331346511841,beta=0.55208331346511841,layout=rrc,pad=4:5:5,offset=3:1:3,relu,batches=8,gap=8:8:1000,shared=b,nan-guards,nan-c,seed=5524"></testcase>
<testcase classname="cublas f32" name="128x18x0,normal,alpha=-0.67708331346511841,beta=-0.67708331346511841,layout=crr,bias=f32,relu,batches=3,gap=16:1:64,nan-guards,nan-c,seed=5525"></testcase>
<testcase classname="cublas f32" name="32x256x32,normal,alpha=-0.67708331346511841,beta=0.72916668653488159,layout=ccr,pad=5:1:5,gelu-tanh,batches=7,nan-guards,nan-c,seed=5526"></testcase>
<testcase classname="cublas f32" name="4x313x4,non-finite,alpha=0,beta=1,bias=f32,gelu-tanh,batches=5,shared=i,interleaved,nan-guards,nan-c,seed=5527"></testcase>
<testcase classname="cublas f32" name="64x70x384,zeros,alpha=0,beta=1,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5528"></testcase>
<testcase classname="cublas f32" name="3779x0x4,zeros,pad=3:4:2,bias=f32,nan-guards,nan-c,fence-before=abci,seed=5529"></testcase>
<testcase classname="cublas f32" name="576x18x4,alpha=0,layout=crc,pad=1:3:3,relu,nan-guards,nan-c,fence-after=abc,seed=5530"></testcase>
<testcase classname="cublas f32" name="128x17x64,alpha=-1,beta=-0.5,layout=crr,pad=1:4:5,ld-multiple=8,bias=f32,relu,nan-guards,nan-c,reused,seed=5531"></testcase>
<testcase classname="cublas f32" name="1216x64x114,full-width,alpha=-1,layout=rrc,gelu-tanh,nan-guards,nan-c,fence-after=abc,seed=5532"></testcase>
<testcase classname="cublas f32" name="448x192x7,full-width,beta=0.5,pad=4:1:1,ld-multiple=8,bias=f32,gelu-tanh,nan-guards,nan-c,fence-after=abci,seed=5533"></testcase>
<testcase classname="cublas f32" name="32x15x7,zeros,alpha=-2,layout=ccc,batches=1,nan-guards,nan-c,fence-before=abc,seed=5534"></testcase>
<testcase classname="cublas f32" name="64x16x32,full-width,alpha=0.72916668653488159,beta=0.73958331346511841,layout=rcr,pad=5:3:1,offset=1:3:1,ld-multiple=8,bias=f32,batches=4,nan-guards,nan-c,seed=5535"></testcase>
<testcase classname="cublas f32" name="128x686x32,beta=0.5,relu,batches=3,shared=ab,nan-guards,nan-c,fence-after=abc,seed=5536"></testcase>
<testcase classname="cublas f32" name="70x16x10,full-width,alpha=-0.61458331346511841,beta=-0.64583331346511841,pad=5:3:1,offset=3:1:1,bias=f32,relu,batches=16,gap=8:1000:1000,nan-guards,nan-c,seed=5537"></testcase>
<testcase classname="cublas f32" name="16x16x128,full-width,layout=crr,pad=5:5:1,gelu-tanh,batches=5,gap=64:8:8,shared=a,nan-guards,nan-c,fence-after=abc,seed=5538"></testcase>
<testcase classname="cublas f32" name="11x398x128,alpha=-2,beta=-1,layout=crr,pad=2:1:4,bias=f32,gelu-tanh,batches=7,nan-guards,nan-c,seed=5539"></testcase>
<testcase classname="cublas f32" name="1918x128x15,full-width,alpha=-0.60416668653488159,beta=-0.64583331346511841,layout=rcc,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,seed=5540"></testcase>
<testcase classname="cublas f32" name="15x32x128,alpha=0.5,beta=1,layout=crr,bias=f32,nan-guards,nan-c,fence-after=abci,seed=5541"></testcase>
<testcase classname="cublas f32" name="7x1x1871,non-finite,beta=2,layout=ccr,relu,nan-guards,nan-c,seed=5542"></testcase>
<testcase classname="cublas f32" name="16x32x0,full-width,alpha=-0.61458331346511841,beta=-0.63541668653488159,layout=rcr,bias=f32,relu,nan-guards,nan-c,seed=5543"></testcase>
<testcase classname="cublas f32" name="16x15x13663,beta=1,pad=2:4:6,offset=3:1:1,gelu-tanh,nan-guards,nan-c,reused,seed=5544"></testcase>
<testcase classname="cublas f32" name="3989x16x0,zeros,alpha=2,beta=1,layout=ccc,pad=6:6:4,offset=1:1:1,bias=f32,gelu-tanh,nan-guards,nan-c,fence-before=abci,seed=5545"></testcase>
<testcase classname="cublas f32" name="35x128x128,alpha=0.5,beta=1,pad=5:5:5,offset=1:1:1,batches=4,shared=b,nan-guards,nan-c,seed=5546"></testcase>
<testcase classname="cublas f32" name="1x32x16,full-width,alpha=-1,beta=1,layout=ccr,pad=4:5:5,ld-multiple=8,bias=f32,batches=3,gap=1:3:1000,nan-guards,nan-c,seed=5547"></testcase>
<testcase classname="cublas f32" name="338x12x65,non-finite,alpha=0,beta=1,pad=2:5:5,ld-multiple=8,relu,batches=8,interleaved,nan-guards,nan-c,seed=5548"></testcase>
<testcase classname="cublas f32" name="1x46x256,full-width,beta=2,layout=crr,pad=2:1:4,bias=f32,relu,batches=3,gap=1:8:16,nan-guards,nan-c,seed=5549"></testcase>
<testcase classname="cublas f32" name="192x384x0,beta=1,layout=ccr,pad=1:4:3,ld-multiple=8,gelu-tanh,batches=9,shared=b,nan-guards,nan-c,seed=5550"></testcase>
<testcase classname="cublas f32" name="64x14x8,full-width,beta=2,layout=crr,pad=3:1:5,bias=f32,gelu-tanh,batches=8,gap=3:1:8,nan-guards,nan-c,fence-after=abci,seed=5551"></testcase>
<testcase classname="cublas f32" name="148x32x128,full-width,alpha=2,beta=-2,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5552"></testcase>
<testcase classname="cublas f32" name="896x128x16,bias=f32,nan-guards,nan-c,seed=5553"></testcase>
<testcase classname="cublas f32" name="32x12x0,alpha=-2,beta=1,layout=ccr,pad=5:2:1,relu,nan-guards,nan-c,reused,seed=5554"></testcase>
<testcase classname="cublas f32" name="256x128x11,non-finite,beta=1,pad=6:1:1,offset=1:1:1,bias=f32,relu,nan-guards,nan-c,seed=5555"></testcase>
<testcase classname="cublas f32" name="64x192x32,zeros,beta=-2,layout=ccr,gelu-tanh,nan-guards,nan-c,fence-before=abc,seed=5556"></testcase>
<testcase classname="cublas f32" name="192x60x13,full-width,beta=2,layout=ccr,pad=1:4:3,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5557"></testcase>
<testcase classname="cublas f32" name="51x2362x32,beta=1,layout=rcr,pad=1:5:1,offset=1:3:1,batches=5,interleaved,nan-guards,nan-c,seed=5558"></testcase>
<testcase classname="cublas f32" name="15x4353x18,full-width,alpha=0,layout=ccr,bias=f32,batches=9,nan-guards,nan-c,fence-after=abci,seed=5559"></testcase>
<testcase classname="cublas f32" name="18x1216x32,normal,alpha=2,pad=5:3:1,ld-multiple=8,relu,batches=8,nan-guards,nan-c,seed=5560"></testcase>
<testcase classname="cublas f32" name="1728x22x0,beta=-1,pad=6:5:1,offset=3:1:1,ld-multiple=8,bias=f32,relu,batches=8,gap=1008:16:1008,shared=b,nan-guards,nan-c,seed=5561"></testcase>
<testcase classname="cublas f32" name="2x64x256,zeros,beta=1,layout=rcr,gelu-tanh,batches=16,nan-guards,nan-c,fence-before=abc,seed=5562"></testcase>
<testcase classname="cublas f32" name="896x64x1,normal,alpha=-0.70833331346511841,beta=-0.66666668653488159,pad=6:1:3,bias=f32,gelu-tanh,batches=5,gap=16:1000:1000,nan-guards,nan-c,seed=5563"></testcase>
<testcase classname="cublas f32" name="576x32x7,alpha=-1,beta=1,layout=crr,nan-guards,nan-c,seed=5564"></testcase>
<testcase classname="cublas f32" name="64x2182x17,alpha=0.5,beta=1,pad=6:3:5,bias=f32,nan-guards,nan-c,seed=5565"></testcase>
<testcase classname="cublas f32" name="1408x320x5,non-finite,beta=1,layout=rcc,pad=2:4:5,relu,nan-guards,nan-c,seed=5566"></testcase>
<testcase classname="cublas f32" name="17x128x16,full-width,alpha=-0.72916668653488159,beta=-0.66666668653488159,layout=rcr,bias=f32,relu,nan-guards,nan-c,seed=5567"></testcase>
<testcase classname="cublas f32" name="4x192x17,zeros,layout=crr,pad=1:1:3,offset=3:3:1,gelu-tanh,nan-guards,nan-c,fence-before=abc,seed=5568"></testcase>
<testcase classname="cublas f32" name="64x128x64,alpha=2,beta=2,layout=crr,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5569"></testcase>
<testcase classname="cublas f32" name="17x128x256,full-width,alpha=-0.5,beta=1,layout=ccr,batches=3,nan-guards,nan-c,fence-after=abc,seed=5570"></testcase>
<testcase classname="cublas f32" name="104x1x6,full-width,alpha=-0.54166668653488159,beta=0.69791668653488159,layout=rcc,bias=f32,batches=3,gap=1000:8:1000,nan-guards,nan-c,seed=5571"></testcase>
<testcase classname="cublas f32" name="0x17x64,full-width,beta=1,layout=ccr,pad=4:3:6,offset=3:3:1,relu,batches=3,nan-guards,nan-c,fence-after=abc,seed=5572"></testcase>
<testcase classname="cublas f32" name="128x9x192,full-width,alpha=-0.5,beta=-2,layout=crr,pad=1:4:2,bias=f32,relu,batches=3,gap=1000:16:16,shared=b,nan-guards,nan-c,fence-after=abci,seed=5573"></testcase>
<testcase classname="cublas f32" name="9x3057x16,alpha=0.5,pad=5:2:4,offset=3:3:1,gelu-tanh,batches=5,gap=1000:3:8,nan-guards,nan-c,fence-after=abc,seed=5574"></testcase>
<testcase classname="cublas f32" name="1058x128x13,full-width,beta=1,layout=crr,bias=f32,gelu-tanh,batches=4,gap=8:3:3,nan-guards,nan-c,fence-after=abci,seed=5575"></testcase>
<testcase classname="cublas f32" name="64x5x32,full-width,alpha=-0.72916668653488159,beta=-0.69791668653488159,nan-guards,nan-c,seed=5576"></testcase>
<testcase classname="cublas f32" name="1x16x32,beta=1,layout=rcr,pad=3:5:3,bias=f32,nan-guards,nan-c,seed=5577"></testcase>
<testcase classname="cublas f32" name="64x128x16,full-width,layout=crr,pad=1:3:3,relu,nan-guards,nan-c,fence-after=abc,seed=5578"></testcase>
<testcase classname="cublas f32" name="13x168x3,full-width,alpha=-0.5,beta=1,pad=4:3:3,offset=3:1:3,bias=f32,relu,nan-guards,nan-c,fence-after=abci,seed=5579"></testcase>
<testcase classname="cublas f32" name="1297x16x9,zeros,alpha=-0.5,layout=crr,pad=2:5:2,ld-multiple=8,gelu-tanh,nan-guards,nan-c,fence-before=abc,seed=5580"></testcase>
<testcase classname="cublas f32" name="900x16x0,full-width,alpha=-0.52083331346511841,beta=0.60416668653488159,layout=crr,pad=1:5:1,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5581"></testcase>
<testcase classname="cublas f32" name="23x98x384,zeros,beta=2,pad=1:5:3,batches=2,gap=8:8:1000,shared=a,nan-guards,nan-c,fence-before=abc,seed=5582"></testcase>
<testcase classname="cublas f32" name="32x15x167,normal,beta=2,layout=rcr,pad=4:4:6,offset=3:1:3,ld-multiple=8,bias=f32,batches=2,gap=16:16:16,nan-guards,nan-c,fence-before=abci,seed=5583"></testcase>
<testcase classname="cublas f32" name="128x128x5,non-finite,alpha=-2,beta=2,layout=rcr,pad=2:6:1,offset=3:1:3,relu,batches=4,interleaved,nan-guards,nan-c,seed=5584"></testcase>
<testcase classname="cublas f32" name="13x256x14,zeros,beta=1,layout=rcr,pad=5:5:5,ld-multiple=8,bias=f32,relu,batches=3,gap=1000:64:8,shared=a,nan-guards,nan-c,fence-before=abci,seed=5585"></testcase>
<testcase classname="cublas f32" name="15x17x16,non-finite,alpha=0,beta=1,layout=ccr,pad=2:5:6,ld-multiple=8,gelu-tanh,batches=5,gap=16:64:16,shared=b,nan-guards,nan-c,seed=5586"></testcase>
<testcase classname="cublas f32" name="92x32x64,full-width,layout=ccr,pad=5:3:3,ld-multiple=8,bias=f32,gelu-tanh,batches=3,gap=16:16:16,nan-guards,nan-c,seed=5587"></testcase>
<testcase classname="cublas f32" name="24x53x28,non-finite,alpha=0,beta=1,layout=ccr,nan-guards,nan-c,seed=5588"></testcase>
<testcase classname="cublas f32" name="17x64x15,non-finite,alpha=0,beta=1,layout=rcr,bias=f32,nan-guards,nan-c,seed=5589"></testcase>
<testcase classname="cublas f32" name="25x16x0,beta=-0.5,layout=ccr,pad=6:4:5,offset=3:3:3,relu,nan-guards,nan-c,fence-after=abc,seed=5590"></testcase>
<testcase classname="cublas f32" name="1x63x497,full-width,layout=ccc,pad=4:2:4,offset=1:1:1,bias=f32,relu,nan-guards,nan-c,seed=5591"></testcase>
<testcase classname="cublas f32" name="9x15x1,normal,alpha=-0.70833331346511841,beta=0.60416668653488159,layout=rcr,pad=6:4:6,offset=3:3:1,gelu-tanh,nan-guards,nan-c,seed=5592"></testcase>
<testcase classname="cublas f32" name="140x1910x14,full-width,beta=-2,pad=5:3:3,bias=f32,gelu-tanh,nan-guards,nan-c,fence-after=abci,seed=5593"></testcase>
<testcase classname="cublas f32" name="5x256x40,beta=0.5,layout=ccc,pad=4:3:2,ld-multiple=8,batches=9,nan-guards,nan-c,fence-after=abc,seed=5594"></testcase>
<testcase classname="cublas f32" name="7x15x4353,beta=0.5,layout=crc,pad=6:6:6,bias=f32,batches=7,gap=8:8:1,nan-guards,nan-c,seed=5595"></testcase>
<testcase classname="cublas f32" name="0x2932x16,alpha=-0.5,beta=1,pad=5:5:3,offset=1:3:1,relu,batches=16,interleaved,nan-guards,nan-c,fence-after=abc,seed=5596"></testcase>
<testcase classname="cublas f32" name="3x64x8260,alpha=-0.5,layout=ccr,bias=f32,relu,batches=2,shared=i,nan-guards,nan-c,seed=5597"></testcase>
<testcase classname="cublas f32" name="11812x0x23,beta=1,layout=crr,pad=3:6:5,gelu-tanh,batches=5,nan-guards,nan-c,fence-after=abc,seed=5598"></testcase>
<testcase classname="cublas f32" name="16x16x5,alpha=-1,bias=f32,gelu-tanh,batches=8,gap=16:1:8,nan-guards,nan-c,fence-after=abci,seed=5599"></testcase>
<testcase classname="cublas f32" name="512x128x10,full-width,alpha=-1,beta=1,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=5600"></testcase>
<testcase classname="cublas f32" name="0x20x256,beta=1,pad=5:5:6,offset=1:3:1,ld-multiple=8,bias=f32,nan-guards,nan-c,reused,seed=5601"></testcase>
<testcase classname="cublas f32" name="32x576x16,non-finite,alpha=-0.5,beta=-2,relu,nan-guards,nan-c,seed=5602"></testcase>
<testcase classname="cublas f32" name="12x15x14,beta=1,layout=crc,bias=f32,relu,nan-guards,nan-c,reused,seed=5603"></testcase>
<testcase classname="cublas f32" name="64x128x16,full-width,alpha=0,pad=3:5:1,offset=3:3:3,gelu-tanh,nan-guards,nan-c,fence-after=abc,seed=5604"></testcase>
<testcase classname="cublas f32" name="16x44x16,normal,alpha=0.5,beta=1,layout=ccr,pad=5:3:3,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5605"></testcase>
<testcase classname="cublas f32" name="256x1x490,non-finite,alpha=-0.5,beta=2,layout=crr,pad=1:6:2,ld-multiple=8,batches=3,shared=b,interleaved,nan-guards,nan-c,seed=5606"></testcase>
<testcase classname="cublas f32" name="0x960x206,full-width,beta=-0.5,pad=1:1:1,ld-multiple=8,bias=f32,batches=7,nan-guards,nan-c,seed=5607"></testcase>
<testcase classname="cublas f32" name="2x16x6,zeros,alpha=2,beta=1,layout=crc,pad=3:3:3,relu,batches=9,gap=64:8:1000,shared=b,nan-guards,nan-c,fence-before=abc,seed=5608"></testcase>
<testcase classname="cublas f32" name="128x128x98,beta=1,pad=1:3:5,bias=f32,relu,batches=17,shared=a,nan-guards,nan-c,seed=5609"></testcase>
<testcase classname="cublas f32" name="8x32x448,full-width,alpha=0.73958331346511841,beta=-0.70833331346511841,layout=crr,pad=3:1:1,offset=1:1:1,ld-multiple=8,gelu-tanh,batches=2,interleaved,nan-guards,nan-c,seed=5610"></testcase>
<testcase classname="cublas f32" name="772x9x128,alpha=2,layout=ccr,pad=3:3:5,bias=f32,gelu-tanh,batches=4,gap=1:64:8,shared=i,nan-guards,nan-c,fence-after=abci,seed=5611"></testcase>
<testcase classname="cublas f32" name="3x4x1088,full-width,beta=1,pad=1:1:5,nan-guards,nan-c,fence-after=abc,seed=5612"></testcase>
<testcase classname="cublas f32" name="32x1024x32,full-width,alpha=-0.51041668653488159,beta=-0.57291668653488159,bias=f32,nan-guards,nan-c,seed=5613"></testcase>
<testcase classname="cublas f32" name="768x15x64,alpha=2,beta=-2,layout=crr,relu,nan-guards,nan-c,fence-after=abc,seed=5614"></testcase>
<testcase classname="cublas f32" name="20x15x16,full-width,alpha=0.5,beta=0.5,layout=crc,pad=3:6:3,bias=f32,relu,nan-guards,nan-c,seed=5615"></testcase>
<testcase classname="cublas f32" name="20x1280x14,beta=-2,pad=3:3:1,gelu-tanh,nan-guards,nan-c,fence-after=abc,seed=5616"></testcase>
<testcase classname="cublas f32" name="13x0x3506,full-width,alpha=-2,beta=-2,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5617"></testcase>
<testcase classname="cublas f32" name="32x32x32,full-width,beta=1,layout=rrc,pad=5:1:5,offset=1:1:1,batches=3,gap=8:8:64,nan-guards,nan-c,fence-after=abc,seed=5618"></testcase>
<testcase classname="cublas f32" name="2766x7x128,alpha=2,pad=5:4:2,offset=1:1:1,bias=f32,batches=3,gap=8:3:16,shared=b,nan-guards,nan-c,seed=5619"></testcase>
<testcase classname="cublas f32" name="0x255x29,non-finite,layout=crr,pad=4:2:4,relu,batches=2,nan-guards,nan-c,seed=5620"></testcase>
<testcase classname="cublas f32" name="7x0x384,alpha=0,beta=2,layout=rcr,pad=5:5:4,ld-multiple=8,bias=f32,relu,batches=4,gap=8:8:8,shared=b,nan-guards,nan-c,reused,seed=5621"></testcase>
<testcase classname="cublas f32" name="32x21x0,normal,alpha=2,beta=-2,layout=crr,pad=3:4:5,gelu-tanh,batches=2,shared=a,nan-guards,nan-c,fence-before=abc,seed=5622"></testcase>
<testcase classname="cublas f32" name="3x32x16751,non-finite,beta=0.5,layout=crr,pad=2:5:4,bias=f32,gelu-tanh,batches=2,gap=64:1000:3,shared=ai,nan-guards,nan-c,seed=5623"></testcase>
<testcase classname="cublas f32" name="5x6x576,full-width,alpha=0.51041668653488159,beta=-0.57291668653488159,layout=crr,pad=2:1:5,nan-guards,nan-c,seed=5624"></testcase>
<testcase classname="cublas f32" name="95x128x1571,beta=1,layout=rcr,bias=f32,nan-guards,nan-c,seed=5625"></testcase>
<testcase classname="cublas f32" name="74x64x16,beta=1,layout=ccr,pad=1:3:5,ld-multiple=8,relu,nan-guards,nan-c,fence-after=abc,seed=5626"></testcase>
<testcase classname="cublas f32" name="0x16x28,full-width,alpha=-1,beta=-0.5,layout=ccr,pad=4:5:4,ld-multiple=8,bias=f32,relu,nan-guards,nan-c,fence-after=abci,seed=5627"></testcase>
<testcase classname="cublas f32" name="4x493x0,full-width,beta=0.5,pad=4:2:4,offset=3:3:1,ld-multiple=8,gelu-tanh,nan-guards,nan-c,seed=5628"></testcase>
<testcase classname="cublas f32" name="23x64x256,zeros,alpha=2,beta=-0.5,layout=rcr,pad=5:1:4,ld-multiple=8,bias=f32,gelu-tanh,nan-guards,nan-c,fence-before=abci,seed=5629"></testcase>
<testcase classname="cublas f32" name="32x16x10,full-width,alpha=0.70833331346511841,beta=0.72916668653488159,layout=ccr,pad=5:1:5,offset=1:3:1,ld-multiple=8,batches=2,interleaved,nan-guards,nan-c,seed=5630"></testcase>
<testcase classname="cublas f32" name="0x64x128,full-width,alpha=0.67708331346511841,beta=-0.51041668653488159,layout=ccc,pad=2:5:6,ld-multiple=8,bias=f32,batches=3,gap=3:1000:1,nan-guards,nan-c,seed=5631"></testcase>
<testcase classname="cublas f32" name="2x64x6,alpha=2,pad=1:1:5,offset=3:3:3,relu,batches=7,gap=1:3:64,nan-guards,nan-c,fence-after=abc,seed=5632"></testcase>
<testcase classname="cublas f32" name="9x395x1,full-width,alpha=-0.58333331346511841,beta=0.58333331346511841,layout=rcr,bias=f32,relu,batches=4,nan-guards,nan-c,seed=5633"></testcase>
<testcase classname="cublas f32" name="2x1416x19,full-width,alpha=2,beta=1,layout=crr,pad=1:3:1,ld-multiple=8,gelu-tanh,batches=3,gap=8:1:64,shared=b,nan-guards,nan-c,fence-after=abc,seed=5634"></testcase>
<testcase classname="cublas f32" name="64x128x15,full-width,alpha=0.61458331346511841,beta=0.67708331346511841,layout=rcr,pad=2:2:5,ld-multiple=8,bias=f32,gelu-tanh,batches=7,interleaved,nan-guards,nan-c,seed=5635"></testcase>
<testcase classname="cublas f32" name="18x4973x17,zeros,beta=1,layout=ccc,pad=3:6:5,offset=1:1:3,nan-guards,nan-c,fence-before=abc,seed=5636"></testcase>
<testcase classname="cublas f32" name="20x7231x16,beta=-2,layout=ccc,pad=5:5:3,ld-multiple=8,bias=f32,nan-guards,nan-c,reused,seed=5637"></testcase>
<testcase classname="cublas f32" name="64x1094x32,beta=0.5,pad=1:1:5,offset=3:3:1,ld-multiple=8,relu,nan-guards,nan-c,reused,seed=5638"></testcase>
<testcase classname="cublas f32" name="7990x0x70,beta=2,layout=rcr,bias=f32,relu,nan-guards,nan-c,reused,seed=5639"></testcase>
<testcase classname="cublas f32" name="95x123x9,non-finite,alpha=-0.5,layout=ccr,pad=6:6:4,gelu-tanh,nan-guards,nan-c,seed=5640"></testcase>
<testcase classname="cublas f32" name="140x1x13,full-width,alpha=-2,layout=rcr,bias=f32,gelu-tanh,nan-guards,nan-c,fence-after=abci,seed=5641"></testcase>
<testcase classname="cublas f32" name="1x512x17,full-width,alpha=-2,layout=ccc,pad=4:6:4,ld-multiple=8,batches=3,gap=1008:16:16,nan-guards,nan-c,fence-after=abc,seed=5642"></testcase>
<testcase classname="cublas f32" name="128x23x64,layout=crr,pad=3:2:5,ld-multiple=8,bias=f32,batches=2,gap=8:1:16,nan-guards,nan-c,fence-after=abci,seed=5643"></testcase>
<testcase classname="cublas f32" name="1472x32x1,full-width,alpha=-0.5,pad=2:1:1,ld-multiple=8,relu,batches=2,nan-guards,nan-c,fence-after=abc,seed=5644"></testcase>
<testcase classname="cublas f32" name="16x61x17,non-finite,layout=crr,pad=5:4:2,bias=f32,relu,batches=9,gap=3:1000:1000,nan-guards,nan-c,seed=5645"></testcase>
<testcase classname="cublas f32" name="1x64x4850,zeros,alpha=0.5,beta=1,layout=rcr,pad=5:3:6,gelu-tanh,batches=1,nan-guards,nan-c,fence-before=abc,seed=5646"></testcase>
<testcase classname="cublas f32" name="448x1x16,full-width,alpha=-2,beta=0.5,layout=ccr,pad=1:1:6,offset=3:1:3,ld-multiple=8,bias=f32,gelu-tanh,batches=5,gap=16:1008:16,nan-guards,nan-c,fence-after=abci,seed=5647"></testcase>
<testcase classname="cublas f32" name="44x256x17,zeros,layout=ccr,pad=5:4:3,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5648"></testcase>
<testcase classname="cublas f32" name="0x18x742,alpha=-2,beta=2,layout=rcr,pad=1:3:2,ld-multiple=8,bias=f32,nan-guards,nan-c,seed=5649"></testcase>
<testcase classname="cublas f32" name="9x128x3350,alpha=0,beta=-0.5,layout=rcr,pad=3:1:6,ld-multiple=8,relu,nan-guards,nan-c,seed=5650"></testcase>
<testcase classname="cublas f32" name="8x32x768,non-finite,alpha=0,beta=1,layout=rcr,pad=5:5:3,bias=f32,relu,nan-guards,nan-c,seed=5651"></testcase>
<testcase classname="cublas f32" name="64x128x128,alpha=2,beta=-1,gelu-tanh,nan-guards,nan-c,fence-after=abc,seed=5652"></testcase>
<testcase classname="cublas f32" name="12x128x16,full-width,alpha=0,layout=ccr,pad=3:3:1,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5653"></testcase>
<testcase classname="cublas f32" name="15x2x1089,full-width,alpha=-0.63541668653488159,beta=-0.57291668653488159,layout=ccc,batches=2,shared=a,nan-guards,nan-c,seed=5654"></testcase>
<testcase classname="cublas f32" name="29x128x38,full-width,alpha=-2,layout=rcr,pad=3:5:6,offset=3:1:3,bias=f32,batches=3,gap=1:1000:1,shared=a,nan-guards,nan-c,fence-after=abci,seed=5655"></testcase>
<testcase classname="cublas f32" name="11x16x768,non-finite,alpha=2,layout=ccr,pad=4:5:2,ld-multiple=8,relu,batches=8,interleaved,nan-guards,nan-c,seed=5656"></testcase>
<testcase classname="cublas f32" name="16x128x128,alpha=-0.5,pad=3:1:1,offset=1:3:1,bias=f32,relu,batches=4,shared=ai,nan-guards,nan-c,fence-after=abci,seed=5657"></testcase>
<testcase classname="cublas f32" name="18x320x128,full-width,layout=rcr,pad=1:3:5,ld-multiple=8,gelu-tanh,batches=2,gap=16:1008:16,shared=a,nan-guards,nan-c,fence-after=abc,seed=5658"></testcase>
<testcase classname="cublas f32" name="32x1x41,non-finite,alpha=0,beta=1,layout=crr,pad=1:2:4,bias=f32,gelu-tanh,batches=3,gap=1:8:1,shared=ai,nan-guards,nan-c,seed=5659"><failure message="unwritten. Its smallest case is 1x1x1,non-finite,alpha=0,beta=1,bias=f32,seed=5659: Never written: every element. What C held before the call is still there. The same values could come from: wrong-epilogue.">unwritten. Its smallest case is 1x1x1,non-finite,alpha=0,beta=1,bias=f32,seed=5659: Never written: every element. What C held before the call is still there. The same values could come from: wrong-epilogue.
Remedy: Check that the launch succeeded, that the grid is rounded up, and the mask of the store.
Replay: gemmcheck test cublas --device gpu --type f32 --only 1x1x1,non-finite,alpha=0,beta=1,bias=f32,seed=5659</failure></testcase>
<testcase classname="cublas f32" name="3x0x64,full-width,alpha=-2,layout=crr,pad=6:2:2,offset=1:3:1,nan-guards,nan-c,seed=5660"></testcase>
<testcase classname="cublas f32" name="0x64x16,alpha=0,beta=-2,layout=rcr,pad=1:1:2,ld-multiple=8,bias=f32,nan-guards,nan-c,fence-after=abci,seed=5661"></testcase>
<testcase classname="cublas f32" name="2x475x9,non-finite,layout=rcr,relu,nan-guards,nan-c,seed=5662"></testcase>
<testcase classname="cublas f32" name="32x11x1280,alpha=0.5,layout=crr,bias=f32,relu,nan-guards,nan-c,seed=5663"></testcase>
<testcase classname="cublas f32" name="12625x16x12,full-width,alpha=0.66666668653488159,beta=0.58333331346511841,layout=ccr,pad=2:1:1,gelu-tanh,nan-guards,nan-c,seed=5664"></testcase>
<testcase classname="cublas f32" name="192x32x23,full-width,alpha=0.5,bias=f32,gelu-tanh,nan-guards,nan-c,fence-after=abci,seed=5665"></testcase>
<testcase classname="cublas f32" name="128x1152x32,zeros,beta=1,layout=crc,batches=4,nan-guards,nan-c,fence-before=abc,seed=5666"></testcase>
<testcase classname="cublas f32" name="86x16x320,layout=ccc,pad=3:5:1,offset=3:1:3,bias=f32,batches=3,shared=i,nan-guards,nan-c,seed=5667"></testcase>
<testcase classname="cublas f32" name="32x2556x22,non-finite,pad=1:1:3,relu,batches=3,gap=16:1:16,nan-guards,nan-c,seed=5668"></testcase>
<testcase classname="cublas f32" name="16x5x16,alpha=2,layout=ccc,pad=5:3:1,bias=f32,relu,batches=4,shared=i,interleaved,nan-guards,nan-c,reused,seed=5669"></testcase>
<testcase classname="cublas f32" name="576x3x3,full-width,layout=crr,pad=5:4:4,gelu-tanh,batches=3,nan-guards,nan-c,seed=5670"></testcase>
<testcase classname="cublas f32" name="1x1x2,zeros,alpha=2,beta=1,layout=rcr,pad=3:3:2,ld-multiple=8,bias=f32,gelu-tanh,batches=16,shared=a,nan-guards,nan-c,fence-before=abci,seed=5671"></testcase>
<testcase classname="cublas f32" name="640x12x217,normal,alpha=0.5,beta=-1,layout=ccc,pad=5:2:3,ld-multiple=8,nan-guards,nan-c,seed=5672"></testcase>
<testcase classname="cublas f32" name="192x320x63,alpha=-1,layout=rcr,pad=2:2:5,bias=f32,nan-guards,nan-c,seed=5673"></testcase>
<testcase classname="cublas f32" name="16x128x5,full-width,alpha=0.58333331346511841,beta=-0.69791668653488159,layout=ccc,pad=1:6:1,offset=3:3:3,ld-multiple=8,relu,nan-guards,nan-c,seed=5674"></testcase>
<testcase classname="cublas f32" name="32x128x493,alpha=-0.5,pad=6:1:3,offset=1:3:1,bias=f32,relu,nan-guards,nan-c,fence-after=abci,seed=5675"></testcase>
<testcase classname="cublas f32" name="16x64x15,alpha=-1,layout=rcr,pad=2:4:1,offset=1:3:1,gelu-tanh,nan-guards,nan-c,seed=5676"></testcase>
<testcase classname="cublas f32" name="5x8x8,batches=300,nan-guards,nan-c,seed=5677"></testcase>
<testcase classname="cublas f32" name="2x66560x16,bias=f32,gelu-tanh,batches=1,nan-guards,nan-c,seed=5678"></testcase>
<testcase classname="cublas f32" name="4352x16x16,bias=f32,gelu-tanh,batches=1,nan-guards,nan-c,seed=5679"></testcase>
<testcase classname="cublas f32" name="512x512x32,bias=f32,gelu-tanh,batches=1,nan-guards,nan-c,seed=5680"></testcase>
<testcase classname="cublas f32" name="2x66560x16,relu,batches=1,nan-guards,nan-c,seed=5681"></testcase>
<testcase classname="cublas f32" name="4352x16x16,relu,batches=1,nan-guards,nan-c,seed=5682"></testcase>
<testcase classname="cublas f32" name="512x512x32,relu,batches=1,nan-guards,nan-c,seed=5683"></testcase>
<testcase classname="cublas f32" name="2x66560x16,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5684"></testcase>
<testcase classname="cublas f32" name="4352x16x16,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5685"></testcase>
<testcase classname="cublas f32" name="512x512x32,bias=f32,gelu-tanh,nan-guards,nan-c,seed=5686"></testcase>
<testcase classname="cublas f32" name="2x66560x16,relu,nan-guards,nan-c,seed=5687"></testcase>
<testcase classname="cublas f32" name="4352x16x16,relu,nan-guards,nan-c,seed=5688"></testcase>
<testcase classname="cublas f32" name="512x512x32,relu,nan-guards,nan-c,seed=5689"></testcase>
<testcase classname="cublas f32" name="48x64x128,reused,nudged=a,seed=5690"></testcase>
<testcase classname="cublas f32" name="48x64x128,reused,nudged=b,seed=5691"></testcase>
<testcase classname="cublas f64" name="64x48x256,normal,repeats=2,seed=4096"></testcase>
<testcase classname="cublas f64" name="512x384x256,normal,repeats=2,seed=4097"></testcase>
<testcase classname="cublas f64" name="32x48x1024,unit,seed=4098"></testcase>
<testcase classname="cublas f64" name="256x384x1024,unit,seed=4099"></testcase>
<testcase classname="cublas f64" name="37x29x333,normal,alpha=2,beta=-1,layout=ccr,pad=4:7:3,offset=1:2:8,seed=4100"></testcase>
<testcase classname="cublas f64" name="296x232x333,normal,alpha=-0.75,layout=rcr,pad=16:8:16,offset=3:2:1,seed=4101"></testcase>
<testcase classname="cublas f64" name="16x24x4096,normal,repeats=2,seed=4102"></testcase>
<testcase classname="cublas f64" name="128x192x4096,normal,repeats=2,seed=4103"></testcase>
<testcase classname="cublas f64" name="19x13x2501,unit,alpha=1.5,beta=0.5,layout=ccr,pad=8:4:33,offset=0:1:3,seed=4104"></testcase>
<testcase classname="cublas f64" name="48x64x64,normal,alpha=0.5,seed=4105"></testcase>
<testcase classname="cublas f64" name="64x48x128,wide,seed=4106"></testcase>
<testcase classname="cublas f64" name="64x48x128,small-a,seed=4107"></testcase>
<testcase classname="cublas f64" name="32x48x64,subnormal-a,seed=4108"></testcase>
<testcase classname="cublas f64" name="48x32x64,subnormal-b,seed=4109"></testcase>
<testcase classname="cublas f64" name="32x48x64,tiny,seed=4110"></testcase>
<testcase classname="cublas f64" name="64x64x64,nan-guards,nan-c,seed=4111"></testcase>
<testcase classname="cublas f64" name="64x64x64,alpha=2,layout=rcr,nan-guards,nan-c,seed=4112"></testcase>
<testcase classname="cublas f64" name="64x64x64,alpha=1.5,beta=-1.5,layout=rrc,pad=0:16:8,offset=3:1:1,nan-guards,nan-c,seed=4113"></testcase>
<testcase classname="cublas f64" name="64x64x64,alpha=2,layout=ccc,nan-guards,nan-c,seed=4114"></testcase>
<testcase classname="cublas f64" name="64x64x64,alpha=-1,layout=crc,pad=0:16:7,offset=2:0:4,nan-guards,nan-c,seed=4115"></testcase>
<testcase classname="cublas f64" name="32x48x96,nan-guards,nan-c,seed=4116"></testcase>
<testcase classname="cublas f64" name="32x48x96,alpha=2,beta=1,nan-guards,nan-c,seed=4117"></testcase>
<testcase classname="cublas f64" name="32x48x96,alpha=-1,layout=ccc,pad=1:2:0,offset=1:4:1,nan-guards,nan-c,seed=4118"></testcase>
<testcase classname="cublas f64" name="32x48x96,alpha=1.5,layout=rcr,nan-guards,nan-c,seed=4119"></testcase>
<testcase classname="cublas f64" name="32x48x96,alpha=0.5,beta=-1,layout=ccr,pad=1:0:8,offset=3:2:4,nan-guards,nan-c,seed=4120"></testcase>
<testcase classname="cublas f64" name="48x32x16,nan-guards,nan-c,seed=4121"></testcase>
<testcase classname="cublas f64" name="48x32x16,alpha=0.5,beta=0.5,layout=rrc,nan-guards,nan-c,seed=4122"></testcase>
<testcase classname="cublas f64" name="48x32x16,alpha=0.5,beta=1,layout=ccr,pad=4:1:7,offset=1:3:1,nan-guards,nan-c,seed=4123"></testcase>
<testcase classname="cublas f64" name="48x32x16,beta=0.75,layout=crc,nan-guards,nan-c,seed=4124"></testcase>
<testcase classname="cublas f64" name="48x32x16,alpha=-0.75,beta=-1,layout=rrc,pad=1:33:0,offset=1:1:1,nan-guards,nan-c,seed=4125"></testcase>
<testcase classname="cublas f64" name="16x80x32,nan-guards,nan-c,seed=4126"></testcase>
<testcase classname="cublas f64" name="16x80x32,alpha=0.5,beta=2,layout=ccr,nan-guards,nan-c,seed=4127"></testcase>
<testcase classname="cublas f64" name="16x80x32,alpha=-1,beta=-1.5,layout=rrc,pad=1:3:8,offset=1:2:0,nan-guards,nan-c,seed=4128"></testcase>
<testcase classname="cublas f64" name="16x80x32,alpha=1.5,layout=rcc,nan-guards,nan-c,seed=4129"></testcase>
<testcase classname="cublas f64" name="16x80x32,alpha=0.5,beta=0.5,layout=crr,pad=33:2:7,offset=0:1:2,nan-guards,nan-c,seed=4130"></testcase>
<testcase classname="cublas f64" name="96x64x160,nan-guards,nan-c,seed=4131"></testcase>
<testcase classname="cublas f64" name="96x64x160,alpha=-1,beta=2,layout=rcr,nan-guards,nan-c,seed=4132"></testcase>
<testcase classname="cublas f64" name="128x128x128,nan-guards,nan-c,seed=4133"></testcase>
<testcase classname="cublas f64" name="128x128x128,alpha=-0.75,beta=1,layout=ccc,nan-guards,nan-c,seed=4134"></testcase>
<testcase classname="cublas f64" name="256x128x64,nan-guards,nan-c,seed=4135"></testcase>
<testcase classname="cublas f64" name="256x128x64,alpha=2,nan-guards,nan-c,seed=4136"></testcase>
<testcase classname="cublas f64" name="128x256x192,nan-guards,nan-c,seed=4137"></testcase>
<testcase classname="cublas f64" name="128x256x192,alpha=-1,beta=0.5,layout=crr,nan-guards,nan-c,seed=4138"></testcase>
<testcase classname="cublas f64" name="64x64x64,alpha=0,beta=-1,nan-guards,nan-c,seed=4139"></testcase>
<testcase classname="cublas f64" name="32x48x96,alpha=0,beta=0.5,nan-guards,nan-c,seed=4140"></testcase>
<testcase classname="cublas f64" name="48x32x16,alpha=0,beta=0.75,nan-guards,nan-c,seed=4141"></testcase>
<testcase classname="cublas f64" name="16x80x32,alpha=0,beta=-1.5,nan-guards,nan-c,seed=4142"></testcase>
<testcase classname="cublas f64" name="64x64x64,alpha=0.5,late-inputs,nan-guards,nan-c,seed=4143"></testcase>
<testcase classname="cublas f64" name="32x48x96,alpha=-1,beta=1,late-inputs,nan-guards,nan-c,seed=4144"></testcase>
<testcase classname="cublas f64" name="48x32x16,alpha=0.5,beta=2,late-inputs,nan-guards,nan-c,seed=4145"></testcase>
<testcase classname="cublas f64" name="16x80x32,alpha=1.5,beta=-1.5,late-inputs,nan-guards,nan-c,seed=4146"></testcase>
<testcase classname="cublas f64" name="96x64x160,alpha=0.5,beta=1,late-inputs,nan-guards,nan-c,seed=4147"></testcase>
<testcase classname="cublas f64" name="128x128x128,alpha=-1,beta=0.5,late-inputs,nan-guards,nan-c,seed=4148"></testcase>
<testcase classname="cublas f64" name="128x64x0,nan-guards,nan-c,seed=4149"></testcase>
<testcase classname="cublas f64" name="0x128x64,nan-guards,nan-c,seed=4150"></testcase>
<testcase classname="cublas f64" name="128x0x64,nan-guards,nan-c,seed=4151"></testcase>
<testcase classname="cublas f64" name="128x64x0,alpha=2,beta=-1.5,layout=rcr,pad=4:3:16,offset=1:2:3,nan-guards,nan-c,seed=4152"></testcase>
<testcase classname="cublas f64" name="0x128x64,alpha=-0.75,layout=crr,pad=16:4:1,offset=1:4:4,nan-guards,nan-c,seed=4153"></testcase>
<testcase classname="cublas f64" name="128x0x64,alpha=2,layout=rcr,pad=8:4:16,offset=1:1:2,nan-guards,nan-c,seed=4154"></testcase>
<testcase classname="cublas f64" name="128x64x0,alpha=-0.75,beta=2,layout=rrc,pad=16:1:1,offset=2:0:4,nan-guards,nan-c,seed=4155"></testcase>
<testcase classname="cublas f64" name="0x128x64,layout=crr,pad=16:1:16,offset=8:0:1,nan-guards,nan-c,seed=4156"></testcase>
<testcase classname="cublas f64" name="128x0x64,alpha=1.5,beta=0.5,layout=crr,pad=16:4:3,offset=0:2:2,nan-guards,nan-c,seed=4157"></testcase>
<testcase classname="cublas f64" name="128x64x1,nan-guards,nan-c,seed=4158"></testcase>
<testcase classname="cublas f64" name="1x128x64,nan-guards,nan-c,seed=4159"></testcase>
<testcase classname="cublas f64" name="128x1x64,nan-guards,nan-c,seed=4160"></testcase>
<testcase classname="cublas f64" name="128x64x1,alpha=0.5,beta=0.5,pad=1:7:1,offset=1:4:1,nan-guards,nan-c,seed=4161"></testcase>
<testcase classname="cublas f64" name="1x128x64,alpha=-0.75,beta=-1.5,layout=ccc,pad=1:16:4,offset=1:0:3,nan-guards,nan-c,seed=4162"></testcase>
<testcase classname="cublas f64" name="128x1x64,alpha=1.5,pad=0:3:1,offset=0:4:3,nan-guards,nan-c,seed=4163"></testcase>
<testcase classname="cublas f64" name="128x64x1,alpha=2,beta=1,layout=crr,pad=1:16:2,offset=1:2:3,nan-guards,nan-c,seed=4164"></testcase>
<testcase classname="cublas f64" name="1x128x64,alpha=-0.75,beta=-1.5,layout=ccc,pad=7:0:0,offset=1:2:4,nan-guards,nan-c,seed=4165"></testcase>
<testcase classname="cublas f64" name="128x1x64,alpha=-1,layout=crc,pad=16:3:8,offset=1:1:3,nan-guards,nan-c,seed=4166"></testcase>
<testcase classname="cublas f64" name="128x64x2,nan-guards,nan-c,seed=4167"></testcase>
<testcase classname="cublas f64" name="2x128x64,nan-guards,nan-c,seed=4168"></testcase>
<testcase classname="cublas f64" name="128x2x64,nan-guards,nan-c,seed=4169"></testcase>
<testcase classname="cublas f64" name="128x64x3,nan-guards,nan-c,seed=4170"></testcase>
<testcase classname="cublas f64" name="3x128x64,nan-guards,nan-c,seed=4171"></testcase>
<testcase classname="cublas f64" name="128x3x64,nan-guards,nan-c,seed=4172"></testcase>
<testcase classname="cublas f64" name="128x64x4,nan-guards,nan-c,seed=4173"></testcase>
<testcase classname="cublas f64" name="4x128x64,nan-guards,nan-c,seed=4174"></testcase>
<testcase classname="cublas f64" name="128x4x64,nan-guards,nan-c,seed=4175"></testcase>
<testcase classname="cublas f64" name="128x64x5,nan-guards,nan-c,seed=4176"></testcase>
<testcase classname="cublas f64" name="5x128x64,nan-guards,nan-c,seed=4177"></testcase>
<testcase classname="cublas f64" name="128x5x64,nan-guards,nan-c,seed=4178"></testcase>
<testcase classname="cublas f64" name="128x64x7,nan-guards,nan-c,seed=4179"></testcase>
<testcase classname="cublas f64" name="7x128x64,nan-guards,nan-c,seed=4180"></testcase>
<testcase classname="cublas f64" name="128x7x64,nan-guards,nan-c,seed=4181"></testcase>
<testcase classname="cublas f64" name="128x64x8,nan-guards,nan-c,seed=4182"></testcase>
<testcase classname="cublas f64" name="8x128x64,nan-guards,nan-c,seed=4183"></testcase>
<testcase classname="cublas f64" name="128x8x64,nan-guards,nan-c,seed=4184"></testcase>
<testcase classname="cublas f64" name="128x64x9,nan-guards,nan-c,seed=4185"></testcase>
<testcase classname="cublas f64" name="9x128x64,nan-guards,nan-c,seed=4186"></testcase>
<testcase classname="cublas f64" name="128x9x64,nan-guards,nan-c,seed=4187"></testcase>
<testcase classname="cublas f64" name="128x64x12,nan-guards,nan-c,seed=4188"></testcase>
<testcase classname="cublas f64" name="12x128x64,nan-guards,nan-c,seed=4189"></testcase>
<testcase classname="cublas f64" name="128x12x64,nan-guards,nan-c,seed=4190"></testcase>
<testcase classname="cublas f64" name="128x64x15,nan-guards,nan-c,seed=4191"></testcase>
<testcase classname="cublas f64" name="15x128x64,nan-guards,nan-c,seed=4192"></testcase>
<testcase classname="cublas f64" name="128x15x64,nan-guards,nan-c,seed=4193"></testcase>
<testcase classname="cublas f64" name="128x64x16,nan-guards,nan-c,seed=4194"></testcase>
<testcase classname="cublas f64" name="16x128x64,nan-guards,nan-c,seed=4195"></testcase>
<testcase classname="cublas f64" name="128x16x64,nan-guards,nan-c,seed=4196"></testcase>
<testcase classname="cublas f64" name="128x64x17,nan-guards,nan-c,seed=4197"></testcase>
<testcase classname="cublas f64" name="17x128x64,nan-guards,nan-c,seed=4198"></testcase>
<testcase classname="cublas f64" name="128x17x64,nan-guards,nan-c,seed=4199"></testcase>
<testcase classname="cublas f64" name="128x64x24,nan-guards,nan-c,seed=4200"></testcase>
<testcase classname="cublas f64" name="24x128x64,nan-guards,nan-c,seed=4201"></testcase>
<testcase classname="cublas f64" name="128x24x64,nan-guards,nan-c,seed=4202"></testcase>
<testcase classname="cublas f64" name="128x64x31,nan-guards,nan-c,seed=4203"></testcase>
<testcase classname="cublas f64" name="31x128x64,nan-guards,nan-c,seed=4204"></testcase>
<testcase classname="cublas f64" name="128x31x64,nan-guards,nan-c,seed=4205"></testcase>
<testcase classname="cublas f64" name="128x64x32,nan-guards,nan-c,seed=4206"></testcase>
<testcase classname="cublas f64" name="32x128x64,nan-guards,nan-c,seed=4207"></testcase>
<testcase classname="cublas f64" name="128x32x64,nan-guards,nan-c,seed=4208"></testcase>
<testcase classname="cublas f64" name="128x64x33,nan-guards,nan-c,seed=4209"></testcase>
<testcase classname="cublas f64" name="33x128x64,nan-guards,nan-c,seed=4210"></testcase>
<testcase classname="cublas f64" name="128x33x64,nan-guards,nan-c,seed=4211"></testcase>
<testcase classname="cublas f64" name="128x64x40,nan-guards,nan-c,seed=4212"></testcase>
<testcase classname="cublas f64" name="40x128x64,nan-guards,nan-c,seed=4213"></testcase>
<testcase classname="cublas f64" name="128x40x64,nan-guards,nan-c,seed=4214"></testcase>
<testcase classname="cublas f64" name="128x64x48,nan-guards,nan-c,seed=4215"></testcase>
<testcase classname="cublas f64" name="48x128x64,nan-guards,nan-c,seed=4216"></testcase>
<testcase classname="cublas f64" name="128x48x64,nan-guards,nan-c,seed=4217"></testcase>
<testcase classname="cublas f64" name="128x64x63,nan-guards,nan-c,seed=4218"></testcase>
<testcase classname="cublas f64" name="63x128x64,nan-guards,nan-c,seed=4219"></testcase>
<testcase classname="cublas f64" name="128x63x64,nan-guards,nan-c,seed=4220"></testcase>
<testcase classname="cublas f64" name="128x64x65,nan-guards,nan-c,seed=4221"></testcase>
<testcase classname="cublas f64" name="65x128x64,nan-guards,nan-c,seed=4222"></testcase>
<testcase classname="cublas f64" name="128x65x64,nan-guards,nan-c,seed=4223"></testcase>
<testcase classname="cublas f64" name="128x64x80,nan-guards,nan-c,seed=4224"></testcase>
<testcase classname="cublas f64" name="80x128x64,nan-guards,nan-c,seed=4225"></testcase>
<testcase classname="cublas f64" name="128x80x64,nan-guards,nan-c,seed=4226"></testcase>
<testcase classname="cublas f64" name="128x64x96,nan-guards,nan-c,seed=4227"></testcase>
<testcase classname="cublas f64" name="96x128x64,nan-guards,nan-c,seed=4228"></testcase>
<testcase classname="cublas f64" name="128x96x64,nan-guards,nan-c,seed=4229"></testcase>
<testcase classname="cublas f64" name="128x64x127,nan-guards,nan-c,seed=4230"></testcase>
<testcase classname="cublas f64" name="127x128x64,nan-guards,nan-c,seed=4231"></testcase>
<testcase classname="cublas f64" name="128x127x64,nan-guards,nan-c,seed=4232"></testcase>
<testcase classname="cublas f64" name="128x64x129,nan-guards,nan-c,seed=4233"></testcase>
<testcase classname="cublas f64" name="129x128x64,nan-guards,nan-c,seed=4234"></testcase>
<testcase classname="cublas f64" name="128x129x64,nan-guards,nan-c,seed=4235"></testcase>
<testcase classname="cublas f64" name="128x64x144,nan-guards,nan-c,seed=4236"></testcase>
<testcase classname="cublas f64" name="144x128x64,nan-guards,nan-c,seed=4237"></testcase>
<testcase classname="cublas f64" name="128x144x64,nan-guards,nan-c,seed=4238"></testcase>
<testcase classname="cublas f64" name="128x64x160,nan-guards,nan-c,seed=4239"></testcase>
<testcase classname="cublas f64" name="160x128x64,nan-guards,nan-c,seed=4240"></testcase>
<testcase classname="cublas f64" name="128x160x64,nan-guards,nan-c,seed=4241"></testcase>
<testcase classname="cublas f64" name="128x64x192,nan-guards,nan-c,seed=4242"></testcase>
<testcase classname="cublas f64" name="192x128x64,nan-guards,nan-c,seed=4243"></testcase>
<testcase classname="cublas f64" name="128x192x64,nan-guards,nan-c,seed=4244"></testcase>
<testcase classname="cublas f64" name="128x64x255,nan-guards,nan-c,seed=4245"></testcase>
<testcase classname="cublas f64" name="255x128x64,nan-guards,nan-c,seed=4246"></testcase>
<testcase classname="cublas f64" name="128x255x64,nan-guards,nan-c,seed=4247"></testcase>
<testcase classname="cublas f64" name="128x64x257,nan-guards,nan-c,seed=4248"></testcase>
<testcase classname="cublas f64" name="257x128x64,nan-guards,nan-c,seed=4249"></testcase>
<testcase classname="cublas f64" name="128x257x64,nan-guards,nan-c,seed=4250"></testcase>
<testcase classname="cublas f64" name="128x64x320,nan-guards,nan-c,seed=4251"></testcase>
<testcase classname="cublas f64" name="320x128x64,nan-guards,nan-c,seed=4252"></testcase>
<testcase classname="cublas f64" name="128x320x64,nan-guards,nan-c,seed=4253"></testcase>
<testcase classname="cublas f64" name="0x0x0,alpha=-1,nan-guards,nan-c,seed=4254"></testcase>
<testcase classname="cublas f64" name="1x0x0,beta=0.5,nan-guards,nan-c,seed=4255"></testcase>
<testcase classname="cublas f64" name="0x1x0,alpha=-0.75,nan-guards,nan-c,seed=4256"></testcase>
<testcase classname="cublas f64" name="1x1x0,beta=2,nan-guards,nan-c,seed=4257"></testcase>
<testcase classname="cublas f64" name="0x0x1,alpha=1.5,beta=1,nan-guards,nan-c,seed=4258"></testcase>
<testcase classname="cublas f64" name="1x0x1,alpha=-1,nan-guards,nan-c,seed=4259"></testcase>
<testcase classname="cublas f64" name="0x1x1,alpha=0.5,beta=-1.5,nan-guards,nan-c,seed=4260"></testcase>
<testcase classname="cublas f64" name="1x1x1,alpha=-0.75,beta=0.5,nan-guards,nan-c,seed=4261"></testcase>
<testcase classname="cublas f64" name="64x776x35,alpha=2,nan-guards,nan-c,seed=4262"></testcase>
<testcase classname="cublas f64" name="259x3x27,alpha=2,beta=0.75,layout=rcc,pad=7:1:1,offset=3:2:1,nan-guards,nan-c,seed=4263"></testcase>
<testcase classname="cublas f64" name="175x132x224,beta=-1.5,layout=rcr,pad=2:0:33,offset=1:3:1,nan-guards,nan-c,seed=4264"></testcase>
<testcase classname="cublas f64" name="52x194x68,pad=2:7:2,nan-guards,nan-c,seed=4265"></testcase>
<testcase classname="cublas f64" name="132x386x128,nan-guards,nan-c,seed=4266"></testcase>
<testcase classname="cublas f64" name="67x132x255,alpha=1.5,beta=0.75,nan-guards,nan-c,seed=4267"></testcase>
<testcase classname="cublas f64" name="259x36x161,alpha=-0.75,beta=-1.5,layout=crc,nan-guards,nan-c,seed=4268"></testcase>
<testcase classname="cublas f64" name="72x257x18,alpha=0.5,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4269"></testcase>
<testcase classname="cublas f64" name="159x35x52,beta=-1,layout=ccc,nan-guards,nan-c,seed=4270"></testcase>
<testcase classname="cublas f64" name="66x178x44,layout=rcc,pad=0:7:1,nan-guards,nan-c,seed=4271"></testcase>
<testcase classname="cublas f64" name="3x256x131,alpha=1.5,beta=0.75,layout=rcr,pad=4:7:3,offset=4:1:4,nan-guards,nan-c,seed=4272"></testcase>
<testcase classname="cublas f64" name="31x10x136,alpha=-1,beta=-1.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4273"></testcase>
<testcase classname="cublas f64" name="257x64x40,alpha=2,beta=0.5,layout=rrc,pad=0:2:8,offset=8:4:0,nan-guards,nan-c,seed=4274"></testcase>
<testcase classname="cublas f64" name="4x111x82,alpha=0.5,beta=0.5,layout=rcr,pad=8:1:2,offset=2:1:8,nan-guards,nan-c,seed=4275"></testcase>
<testcase classname="cublas f64" name="24x40x6,nan-guards,nan-c,seed=4276"></testcase>
<testcase classname="cublas f64" name="68x258x91,beta=1,layout=ccc,pad=7:0:4,offset=0:0:3,nan-guards,nan-c,seed=4277"></testcase>
<testcase classname="cublas f64" name="100x36x256,alpha=-1,beta=0.5,layout=rrc,pad=2:33:33,offset=1:1:3,nan-guards,nan-c,seed=4278"></testcase>
<testcase classname="cublas f64" name="79x164x39,alpha=0.5,beta=0.75,layout=rcc,pad=16:7:3,offset=0:1:1,nan-guards,nan-c,seed=4279"></testcase>
<testcase classname="cublas f64" name="255x33x160,nan-guards,nan-c,seed=4280"></testcase>
<testcase classname="cublas f64" name="256x129x259,alpha=2,beta=-1.5,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4281"></testcase>
<testcase classname="cublas f64" name="12x8x23,nan-guards,nan-c,seed=4282"></testcase>
<testcase classname="cublas f64" name="12x65x160,alpha=-1,beta=0.5,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4283"></testcase>
<testcase classname="cublas f64" name="200x255x32,alpha=-0.75,beta=-1,pad=3:4:0,offset=8:3:1,nan-guards,nan-c,seed=4284"></testcase>
<testcase classname="cublas f64" name="19x40x97,alpha=-0.75,beta=2,layout=rcc,pad=3:1:2,offset=4:3:1,nan-guards,nan-c,seed=4285"></testcase>
<testcase classname="cublas f64" name="35x11x64,layout=rrc,pad=4:16:16,offset=8:1:8,nan-guards,nan-c,seed=4286"></testcase>
<testcase classname="cublas f64" name="5x114x71,layout=ccr,pad=8:7:1,nan-guards,nan-c,seed=4287"></testcase>
<testcase classname="cublas f64" name="120x136x7,beta=-1.5,layout=crc,pad=7:16:16,offset=1:1:2,nan-guards,nan-c,seed=4288"></testcase>
<testcase classname="cublas f64" name="168x161x28,alpha=-0.75,beta=0.75,nan-guards,nan-c,seed=4289"></testcase>
<testcase classname="cublas f64" name="5x2x32,alpha=-0.75,beta=-1.5,layout=ccr,pad=33:4:1,offset=0:1:0,nan-guards,nan-c,seed=4290"></testcase>
<testcase classname="cublas f64" name="65x200x35,alpha=2,nan-guards,nan-c,seed=4291"></testcase>
<testcase classname="cublas f64" name="104x195x40,alpha=2,beta=1,layout=crc,nan-guards,nan-c,seed=4292"></testcase>
<testcase classname="cublas f64" name="259x83x7,alpha=-1,beta=1,layout=rrc,nan-guards,nan-c,seed=4293"></testcase>
<testcase classname="cublas f64" name="40x84x8,alpha=0.5,beta=-1,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4294"></testcase>
<testcase classname="cublas f64" name="56x128x16,nan-guards,nan-c,seed=4295"></testcase>
<testcase classname="cublas f64" name="264x10x56,alpha=1.5,beta=-1.5,layout=crr,pad=3:4:8,offset=4:4:1,nan-guards,nan-c,seed=4296"></testcase>
<testcase classname="cublas f64" name="27x128x32,alpha=0.5,beta=0.5,layout=ccr,pad=1:4:33,offset=2:1:4,nan-guards,nan-c,seed=4297"></testcase>
<testcase classname="cublas f64" name="36x13x178,alpha=2,beta=0.5,ld-multiple=8,nan-guards,nan-c,seed=4298"></testcase>
<testcase classname="cublas f64" name="132x257x17,alpha=0.5,beta=-1.5,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4299"></testcase>
<testcase classname="cublas f64" name="128x256x51,alpha=1.5,layout=crr,nan-guards,nan-c,seed=4300"></testcase>
<testcase classname="cublas f64" name="224x48x44,alpha=-1,beta=-1,layout=rrc,nan-guards,nan-c,seed=4301"></testcase>
<testcase classname="cublas f64" name="160x260x72,alpha=-1,beta=0.75,pad=16:3:33,offset=1:3:0,nan-guards,nan-c,seed=4302"></testcase>
<testcase classname="cublas f64" name="136x128x113,alpha=2,layout=rcc,nan-guards,nan-c,seed=4303"></testcase>
<testcase classname="cublas f64" name="258x16x257,alpha=-1,beta=-1,layout=rcr,pad=33:3:7,offset=4:1:3,nan-guards,nan-c,seed=4304"></testcase>
<testcase classname="cublas f64" name="258x160x67,nan-guards,nan-c,seed=4305"></testcase>
<testcase classname="cublas f64" name="648x770x15,alpha=1.5,nan-guards,nan-c,seed=4306"></testcase>
<testcase classname="cublas f64" name="55x64x40,alpha=0.5,beta=0.75,nan-guards,nan-c,seed=4307"></testcase>
<testcase classname="cublas f64" name="260x68x258,alpha=2,pad=2:4:1,offset=2:2:4,nan-guards,nan-c,seed=4308"></testcase>
<testcase classname="cublas f64" name="163x32x63,alpha=2,layout=crc,pad=8:0:8,offset=0:3:0,nan-guards,nan-c,seed=4309"></testcase>
<testcase classname="cublas f64" name="640x515x13,alpha=2,beta=2,pad=0:8:33,offset=8:8:1,nan-guards,nan-c,seed=4310"></testcase>
<testcase classname="cublas f64" name="128x72x192,alpha=-0.75,beta=0.75,nan-guards,nan-c,seed=4311"></testcase>
<testcase classname="cublas f64" name="130x128x161,alpha=-0.75,beta=0.5,nan-guards,nan-c,seed=4312"></testcase>
<testcase classname="cublas f64" name="195x24x147,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4313"></testcase>
<testcase classname="cublas f64" name="12x8x8,alpha=2,beta=1,nan-guards,nan-c,seed=4314"></testcase>
<testcase classname="cublas f64" name="195x256x161,alpha=1.5,beta=0.5,layout=rcc,pad=4:8:3,offset=4:8:0,nan-guards,nan-c,seed=4315"></testcase>
<testcase classname="cublas f64" name="63x72x132,alpha=-0.75,beta=0.5,layout=ccr,pad=2:1:4,offset=4:1:0,nan-guards,nan-c,seed=4316"></testcase>
<testcase classname="cublas f64" name="31x8x8,nan-guards,nan-c,seed=4317"></testcase>
<testcase classname="cublas f64" name="128x28x31,alpha=-0.75,layout=rrc,pad=16:33:7,offset=4:8:8,nan-guards,nan-c,seed=4318"></testcase>
<testcase classname="cublas f64" name="258x12x8,alpha=1.5,beta=-1.5,layout=ccc,pad=7:7:0,offset=4:4:4,nan-guards,nan-c,seed=4319"></testcase>
<testcase classname="cublas f64" name="19x258x255,nan-guards,nan-c,seed=4320"></testcase>
<testcase classname="cublas f64" name="100x82x258,alpha=-0.75,beta=0.5,layout=crc,pad=4:33:1,offset=8:1:0,nan-guards,nan-c,seed=4321"></testcase>
<testcase classname="cublas f64" name="64x34x898,alpha=2,beta=-1.5,nan-guards,nan-c,seed=4322"></testcase>
<testcase classname="cublas f64" name="48x131x90,nan-guards,nan-c,seed=4323"></testcase>
<testcase classname="cublas f64" name="196x11x1,alpha=-1,beta=-1,layout=ccr,nan-guards,nan-c,seed=4324"></testcase>
<testcase classname="cublas f64" name="130x35x257,layout=rrc,nan-guards,nan-c,seed=4325"></testcase>
<testcase classname="cublas f64" name="114x100x152,alpha=-0.75,beta=1,layout=rcr,nan-guards,nan-c,seed=4326"></testcase>
<testcase classname="cublas f64" name="6x8x24,alpha=2,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4327"></testcase>
<testcase classname="cublas f64" name="97x72x180,layout=rrc,pad=1:3:0,nan-guards,nan-c,seed=4328"></testcase>
<testcase classname="cublas f64" name="168x72x130,nan-guards,nan-c,seed=4329"></testcase>
<testcase classname="cublas f64" name="43x32x8,alpha=2,beta=2,layout=crr,nan-guards,nan-c,seed=4330"></testcase>
<testcase classname="cublas f64" name="131x257x255,alpha=0.5,layout=crc,pad=1:7:1,offset=4:3:4,nan-guards,nan-c,seed=4331"></testcase>
<testcase classname="cublas f64" name="12x177x116,alpha=-0.75,beta=-1,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4332"></testcase>
<testcase classname="cublas f64" name="129x129x257,layout=ccc,pad=3:8:16,offset=4:3:1,nan-guards,nan-c,seed=4333"></testcase>
<testcase classname="cublas f64" name="160x16x897,alpha=-1,beta=-1.5,layout=rcc,pad=1:8:7,offset=4:4:3,nan-guards,nan-c,seed=4334"></testcase>
<testcase classname="cublas f64" name="128x176x128,alpha=-1,beta=2,layout=crc,nan-guards,nan-c,seed=4335"></testcase>
<testcase classname="cublas f64" name="15x83x83,layout=ccr,pad=1:16:33,nan-guards,nan-c,seed=4336"></testcase>
<testcase classname="cublas f64" name="51x11x128,pad=1:33:2,nan-guards,nan-c,seed=4337"></testcase>
<testcase classname="cublas f64" name="40x128x353,nan-guards,nan-c,seed=4338"></testcase>
<testcase classname="cublas f64" name="48x260x72,alpha=0.5,layout=crr,nan-guards,nan-c,seed=4339"></testcase>
<testcase classname="cublas f64" name="89x9x48,layout=crc,pad=7:1:8,nan-guards,nan-c,seed=4340"></testcase>
<testcase classname="cublas f64" name="264x258x3,pad=2:1:0,nan-guards,nan-c,seed=4341"></testcase>
<testcase classname="cublas f64" name="772x175x9,layout=ccc,pad=4:16:16,nan-guards,nan-c,seed=4342"></testcase>
<testcase classname="cublas f64" name="35x2x3,alpha=1.5,beta=0.75,nan-guards,nan-c,seed=4343"></testcase>
<testcase classname="cublas f64" name="36x24x56,alpha=-1,beta=-1,layout=rcc,nan-guards,nan-c,seed=4344"></testcase>
<testcase classname="cublas f64" name="32x196x75,alpha=-0.75,beta=-1.5,layout=ccr,pad=33:3:0,offset=8:1:2,nan-guards,nan-c,seed=4345"></testcase>
<testcase classname="cublas f64" name="48x15x2,beta=-1.5,layout=rcc,nan-guards,nan-c,seed=4346"></testcase>
<testcase classname="cublas f64" name="196x128x48,alpha=-1,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4347"></testcase>
<testcase classname="cublas f64" name="1x99x6,layout=rcr,pad=4:0:33,nan-guards,nan-c,seed=4348"></testcase>
<testcase classname="cublas f64" name="112x60x116,nan-guards,nan-c,seed=4349"></testcase>
<testcase classname="cublas f64" name="16x128x6,alpha=2,layout=ccr,nan-guards,nan-c,seed=4350"></testcase>
<testcase classname="cublas f64" name="67x128x51,beta=2,layout=rcc,pad=2:33:1,offset=3:1:4,nan-guards,nan-c,seed=4351"></testcase>
<testcase classname="cublas f64" name="99x11x168,alpha=-1,beta=1,nan-guards,nan-c,seed=4352"></testcase>
<testcase classname="cublas f64" name="3x179x97,nan-guards,nan-c,seed=4353"></testcase>
<testcase classname="cublas f64" name="52x128x97,nan-guards,nan-c,seed=4354"></testcase>
<testcase classname="cublas f64" name="64x32x146,alpha=-0.75,layout=ccr,pad=1:16:7,offset=1:3:2,nan-guards,nan-c,seed=4355"></testcase>
<testcase classname="cublas f64" name="4x41x41,alpha=-0.75,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4356"></testcase>
<testcase classname="cublas f64" name="129x16x131,alpha=-0.75,beta=0.5,layout=crc,pad=7:1:1,offset=2:4:2,nan-guards,nan-c,seed=4357"></testcase>
<testcase classname="cublas f64" name="769x4x8,alpha=-1,pad=3:3:1,offset=8:0:8,nan-guards,nan-c,seed=4358"></testcase>
<testcase classname="cublas f64" name="264x128x228,layout=rrc,pad=16:1:1,nan-guards,nan-c,seed=4359"></testcase>
<testcase classname="cublas f64" name="127x25x13,layout=crc,pad=3:4:7,nan-guards,nan-c,seed=4360"></testcase>
<testcase classname="cublas f64" name="160x162x129,nan-guards,nan-c,seed=4361"></testcase>
<testcase classname="cublas f64" name="7x111x195,beta=-1.5,layout=ccc,pad=4:0:1,offset=8:2:4,nan-guards,nan-c,seed=4362"></testcase>
<testcase classname="cublas f64" name="162x13x180,alpha=2,beta=0.5,ld-multiple=8,nan-guards,nan-c,seed=4363"></testcase>
<testcase classname="cublas f64" name="24x179x68,layout=rcr,pad=1:7:1,nan-guards,nan-c,seed=4364"></testcase>
<testcase classname="cublas f64" name="10x11x264,alpha=2,layout=crr,pad=1:2:8,offset=8:8:4,nan-guards,nan-c,seed=4365"></testcase>
<testcase classname="cublas f64" name="40x100x452,alpha=-1,beta=0.5,nan-guards,nan-c,seed=4366"></testcase>
<testcase classname="cublas f64" name="44x90x18,alpha=-1,layout=rcr,pad=4:7:8,offset=8:3:4,nan-guards,nan-c,seed=4367"></testcase>
<testcase classname="cublas f64" name="88x168x48,alpha=1.5,nan-guards,nan-c,seed=4368"></testcase>
<testcase classname="cublas f64" name="264x24x5,alpha=2,beta=-1.5,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4369"></testcase>
<testcase classname="cublas f64" name="767x191x136,alpha=-0.75,beta=2,layout=crc,pad=33:1:2,offset=8:2:1,nan-guards,nan-c,seed=4370"></testcase>
<testcase classname="cublas f64" name="47x256x128,alpha=1.5,layout=rcc,nan-guards,nan-c,seed=4371"></testcase>
<testcase classname="cublas f64" name="177x36x96,nan-guards,nan-c,seed=4372"></testcase>
<testcase classname="cublas f64" name="161x96x51,alpha=-1,layout=rcc,nan-guards,nan-c,seed=4373"></testcase>
<testcase classname="cublas f64" name="88x5x32,alpha=2,beta=0.5,layout=crc,nan-guards,nan-c,seed=4374"></testcase>
<testcase classname="cublas f64" name="256x83x43,alpha=1.5,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4375"></testcase>
<testcase classname="cublas f64" name="256x7x255,layout=crc,pad=16:3:0,nan-guards,nan-c,seed=4376"></testcase>
<testcase classname="cublas f64" name="130x33x11,nan-guards,nan-c,seed=4377"></testcase>
<testcase classname="cublas f64" name="33x49x160,alpha=-1,beta=0.75,nan-guards,nan-c,seed=4378"></testcase>
<testcase classname="cublas f64" name="34x264x67,alpha=0.5,beta=-1.5,layout=rcc,pad=4:33:7,offset=3:4:4,nan-guards,nan-c,seed=4379"></testcase>
<testcase classname="cublas f64" name="79x136x64,nan-guards,nan-c,seed=4380"></testcase>
<testcase classname="cublas f64" name="127x21x98,layout=rcc,pad=3:1:1,nan-guards,nan-c,seed=4381"></testcase>
<testcase classname="cublas f64" name="43x7x10,alpha=-0.75,beta=0.75,layout=crr,pad=4:1:1,offset=1:1:2,nan-guards,nan-c,seed=4382"></testcase>
<testcase classname="cublas f64" name="40x20x4,alpha=0.5,layout=rcr,pad=1:8:8,offset=8:0:8,nan-guards,nan-c,seed=4383"></testcase>
<testcase classname="cublas f64" name="83x180x260,alpha=2,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4384"></testcase>
<testcase classname="cublas f64" name="16x256x18,layout=crr,pad=4:7:4,nan-guards,nan-c,seed=4385"></testcase>
<testcase classname="cublas f64" name="5x33x193,alpha=2,beta=1,nan-guards,nan-c,seed=4386"></testcase>
<testcase classname="cublas f64" name="130x224x255,alpha=-0.75,beta=1,nan-guards,nan-c,seed=4387"></testcase>
<testcase classname="cublas f64" name="130x64x20,alpha=2,beta=2,nan-guards,nan-c,seed=4388"></testcase>
<testcase classname="cublas f64" name="8x63x5,alpha=-0.75,beta=-1,layout=rrc,nan-guards,nan-c,seed=4389"></testcase>
<testcase classname="cublas f64" name="80x8x8,alpha=-1,beta=2,layout=rrc,nan-guards,nan-c,seed=4390"></testcase>
<testcase classname="cublas f64" name="64x127x63,nan-guards,nan-c,seed=4391"></testcase>
<testcase classname="cublas f64" name="160x129x256,alpha=0.5,beta=0.75,layout=ccr,pad=0:0:33,offset=3:2:1,nan-guards,nan-c,seed=4392"></testcase>
<testcase classname="cublas f64" name="64x104x35,nan-guards,nan-c,seed=4393"></testcase>
<testcase classname="cublas f64" name="68x232x387,alpha=2,beta=0.75,layout=crc,nan-guards,nan-c,seed=4394"></testcase>
<testcase classname="cublas f64" name="91x32x160,beta=0.75,layout=crc,pad=4:16:7,offset=0:0:8,nan-guards,nan-c,seed=4395"></testcase>
<testcase classname="cublas f64" name="8x176x8,alpha=1.5,beta=1,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4396"></testcase>
<testcase classname="cublas f64" name="257x8x42,alpha=-1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4397"></testcase>
<testcase classname="cublas f64" name="38x16x66,nan-guards,nan-c,seed=4398"></testcase>
<testcase classname="cublas f64" name="43x136x83,nan-guards,nan-c,seed=4399"></testcase>
<testcase classname="cublas f64" name="128x17x129,alpha=0.5,beta=0.5,nan-guards,nan-c,seed=4400"></testcase>
<testcase classname="cublas f64" name="160x98x14,pad=16:16:16,nan-guards,nan-c,seed=4401"></testcase>
<testcase classname="cublas f64" name="44x136x576,nan-guards,nan-c,seed=4402"></testcase>
<testcase classname="cublas f64" name="6x7x258,layout=crc,pad=1:4:0,nan-guards,nan-c,seed=4403"></testcase>
<testcase classname="cublas f64" name="49x39x7,nan-guards,nan-c,seed=4404"></testcase>
<testcase classname="cublas f64" name="179x96x32,alpha=2,beta=-1,layout=crc,pad=1:4:7,offset=0:8:1,nan-guards,nan-c,seed=4405"></testcase>
<testcase classname="cublas f64" name="17x703x67,nan-guards,nan-c,seed=4406"></testcase>
<testcase classname="cublas f64" name="6x159x160,alpha=-1,beta=0.75,nan-guards,nan-c,seed=4407"></testcase>
<testcase classname="cublas f64" name="52x14x130,layout=crr,pad=3:4:2,nan-guards,nan-c,seed=4408"></testcase>
<testcase classname="cublas f64" name="129x66x255,beta=-1,layout=rrc,nan-guards,nan-c,seed=4409"></testcase>
<testcase classname="cublas f64" name="257x577x383,alpha=1.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4410"></testcase>
<testcase classname="cublas f64" name="5x8x104,alpha=-1,beta=-1.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4411"></testcase>
<testcase classname="cublas f64" name="112x98x100,nan-guards,nan-c,seed=4412"></testcase>
<testcase classname="cublas f64" name="131x132x256,nan-guards,nan-c,seed=4413"></testcase>
<testcase classname="cublas f64" name="58x37x161,nan-guards,nan-c,seed=4414"></testcase>
<testcase classname="cublas f64" name="7x33x11,alpha=-0.75,nan-guards,nan-c,seed=4415"></testcase>
<testcase classname="cublas f64" name="129x5x160,alpha=1.5,beta=0.5,pad=1:1:3,offset=1:8:3,nan-guards,nan-c,seed=4416"></testcase>
<testcase classname="cublas f64" name="64x68x127,alpha=2,ld-multiple=8,nan-guards,nan-c,seed=4417"></testcase>
<testcase classname="cublas f64" name="515x65x20,nan-guards,nan-c,seed=4418"></testcase>
<testcase classname="cublas f64" name="41x184x131,beta=-1.5,nan-guards,nan-c,seed=4419"></testcase>
<testcase classname="cublas f64" name="6x64x136,alpha=1.5,layout=ccc,pad=4:7:33,offset=1:2:8,nan-guards,nan-c,seed=4420"></testcase>
<testcase classname="cublas f64" name="99x12x130,alpha=-1,beta=-1.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4421"></testcase>
<testcase classname="cublas f64" name="64x32x45936,alpha=0.5,beta=1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4422"></testcase>
<testcase classname="cublas f64" name="32x24x8464,alpha=2,beta=-1.5,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4423"></testcase>
<testcase classname="cublas f64" name="35x1x31361,nan-guards,nan-c,seed=4424"></testcase>
<testcase classname="cublas f64" name="35x35x16904,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4425"></testcase>
<testcase classname="cublas f64" name="24x64x3522,alpha=1.5,beta=0.75,nan-guards,nan-c,seed=4426"></testcase>
<testcase classname="cublas f64" name="48x32x25399,alpha=2,beta=0.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4427"></testcase>
<testcase classname="cublas f64" name="8x16x2050,alpha=2,beta=2,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4428"></testcase>
<testcase classname="cublas f64" name="16x16x9415,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4429"></testcase>
<testcase classname="cublas f64" name="128x32x54216,layout=rrc,pad=16:4:7,nan-guards,nan-c,seed=4430"></testcase>
<testcase classname="cublas f64" name="32x64x11969,alpha=-1,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4431"></testcase>
<testcase classname="cublas f64" name="16x32x4506,layout=rcr,pad=8:4:1,nan-guards,nan-c,seed=4432"></testcase>
<testcase classname="cublas f64" name="64x48x8456,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4433"></testcase>
<testcase classname="cublas f64" name="64x35x8321,alpha=-0.75,beta=-1.5,nan-guards,nan-c,seed=4434"></testcase>
<testcase classname="cublas f64" name="13x1x16132,alpha=2,beta=1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4435"></testcase>
<testcase classname="cublas f64" name="64x16x17604,alpha=-0.75,beta=0.75,layout=crc,pad=1:1:7,offset=2:3:4,nan-guards,nan-c,seed=4436"></testcase>
<testcase classname="cublas f64" name="35x128x33402,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4437"></testcase>
<testcase classname="cublas f64" name="8x1x8080,alpha=-1,beta=1,nan-guards,nan-c,seed=4438"></testcase>
<testcase classname="cublas f64" name="13x32x10565,alpha=0.5,beta=0.75,ld-multiple=8,nan-guards,nan-c,seed=4439"></testcase>
<testcase classname="cublas f64" name="128x16x7297,alpha=-1,beta=0.5,layout=ccr,pad=16:8:1,offset=8:8:1,nan-guards,nan-c,seed=4440"></testcase>
<testcase classname="cublas f64" name="32x8x16131,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4441"></testcase>
<testcase classname="cublas f64" name="24x16x14103,alpha=1.5,beta=0.5,layout=rcc,pad=33:7:16,offset=2:1:8,nan-guards,nan-c,seed=4442"></testcase>
<testcase classname="cublas f64" name="32x64x9857,alpha=1.5,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4443"></testcase>
<testcase classname="cublas f64" name="64x64x42243,alpha=0.5,layout=rcr,nan-guards,nan-c,seed=4444"></testcase>
<testcase classname="cublas f64" name="64x16x3080,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4445"></testcase>
<testcase classname="cublas f64" name="24x16x11460,alpha=2,beta=-1.5,nan-guards,nan-c,seed=4446"></testcase>
<testcase classname="cublas f64" name="64x128x49332,alpha=-1,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4447"></testcase>
<testcase classname="cublas f64" name="1x8x7041,layout=rrc,pad=7:4:4,nan-guards,nan-c,seed=4448"></testcase>
<testcase classname="cublas f64" name="8x48x8391,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4449"></testcase>
<testcase classname="cublas f64" name="8x35x7056,beta=0.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4450"></testcase>
<testcase classname="cublas f64" name="32x64x23041,alpha=2,beta=-1,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4451"></testcase>
<testcase classname="cublas f64" name="128x64x23709,nan-guards,nan-c,seed=4452"></testcase>
<testcase classname="cublas f64" name="24x24x49282,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4453"></testcase>
<testcase classname="cublas f64" name="8x128x57608,alpha=2,beta=1,layout=crc,pad=1:7:3,offset=2:3:3,nan-guards,nan-c,seed=4454"></testcase>
<testcase classname="cublas f64" name="13x35x45191,alpha=2,beta=2,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4455"></testcase>
<testcase classname="cublas f64" name="32x64x9858,layout=crc,pad=8:4:8,nan-guards,nan-c,seed=4456"></testcase>
<testcase classname="cublas f64" name="32x24x43200,ld-multiple=8,nan-guards,nan-c,seed=4457"></testcase>
<testcase classname="cublas f64" name="128x24x21382,layout=ccr,pad=3:4:16,nan-guards,nan-c,seed=4458"></testcase>
<testcase classname="cublas f64" name="8x32x7687,beta=1,ld-multiple=8,nan-guards,nan-c,seed=4459"></testcase>
<testcase classname="cublas f64" name="64x64x27649,layout=rrc,pad=0:8:1,nan-guards,nan-c,seed=4460"></testcase>
<testcase classname="cublas f64" name="16x13x5509,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4461"></testcase>
<testcase classname="cublas f64" name="13x8x2878,alpha=-0.75,beta=0.75,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4462"></testcase>
<testcase classname="cublas f64" name="16x32x9222,alpha=1.5,beta=0.75,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4463"></testcase>
<testcase classname="cublas f64" name="35x32x3908,nan-guards,nan-c,seed=4464"></testcase>
<testcase classname="cublas f64" name="35x64x17287,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4465"></testcase>
<testcase classname="cublas f64" name="32x64x14408,nan-guards,nan-c,seed=4466"></testcase>
<testcase classname="cublas f64" name="13x35x30263,alpha=-1,beta=2,ld-multiple=8,nan-guards,nan-c,seed=4467"></testcase>
<testcase classname="cublas f64" name="8x32x7685,alpha=0.5,beta=-1,nan-guards,nan-c,seed=4468"></testcase>
<testcase classname="cublas f64" name="128x35x17281,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4469"></testcase>
<testcase classname="cublas f64" name="24x24x11076,beta=-1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4470"></testcase>
<testcase classname="cublas f64" name="13x64x38408,beta=0.5,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4471"></testcase>
<testcase classname="cublas f64" name="16x16x36312,alpha=0.5,beta=2,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4472"></testcase>
<testcase classname="cublas f64" name="8x32x41667,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4473"></testcase>
<testcase classname="cublas f64" name="64x48x3848,layout=ccr,pad=16:8:4,nan-guards,nan-c,seed=4474"></testcase>
<testcase classname="cublas f64" name="1x16x12804,alpha=-1,beta=2,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4475"></testcase>
<testcase classname="cublas f64" name="8x16x2689,alpha=-1,layout=rrc,nan-guards,nan-c,seed=4476"></testcase>
<testcase classname="cublas f64" name="32x48x25652,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4477"></testcase>
<testcase classname="cublas f64" name="8x8x56321,nan-guards,nan-c,seed=4478"></testcase>
<testcase classname="cublas f64" name="13x64x4162,alpha=1.5,beta=0.5,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4479"></testcase>
<testcase classname="cublas f64" name="128x48x46088,nan-guards,nan-c,seed=4480"></testcase>
<testcase classname="cublas f64" name="48x35x4612,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4481"></testcase>
<testcase classname="cublas f64" name="24x8x30596,layout=rrc,pad=2:33:3,nan-guards,nan-c,seed=4482"></testcase>
<testcase classname="cublas f64" name="8x35x46088,alpha=-0.75,beta=-1,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4483"></testcase>
<testcase classname="cublas f64" name="32x64x4816,pad=1:1:3,nan-guards,nan-c,seed=4484"></testcase>
<testcase classname="cublas f64" name="48x64x7171,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4485"></testcase>
<testcase classname="cublas f64" name="13x13x59138,alpha=-0.75,beta=-1,layout=crr,pad=1:4:1,offset=3:1:1,nan-guards,nan-c,seed=4486"></testcase>
<testcase classname="cublas f64" name="64x128x59186,alpha=-0.75,beta=2,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4487"></testcase>
<testcase classname="cublas f64" name="64x64x26629,alpha=-0.75,beta=0.5,layout=rcc,nan-guards,nan-c,seed=4488"></testcase>
<testcase classname="cublas f64" name="48x32x15367,ld-multiple=8,nan-guards,nan-c,seed=4489"></testcase>
<testcase classname="cublas f64" name="8x32x12101,alpha=0.5,beta=-1,nan-guards,nan-c,seed=4490"></testcase>
<testcase classname="cublas f64" name="13x64x4993,ld-multiple=8,nan-guards,nan-c,seed=4491"></testcase>
<testcase classname="cublas f64" name="48x8x11561,alpha=-0.75,beta=1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4492"></testcase>
<testcase classname="cublas f64" name="32x16x48006,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4493"></testcase>
<testcase classname="cublas f64" name="1x24x7554,alpha=0.5,beta=2,layout=crr,nan-guards,nan-c,seed=4494"></testcase>
<testcase classname="cublas f64" name="64x1x45064,alpha=1.5,beta=-1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4495"></testcase>
<testcase classname="cublas f64" name="32x8x8976,alpha=-0.75,beta=0.5,layout=crc,pad=3:33:33,offset=1:3:1,nan-guards,nan-c,seed=4496"></testcase>
<testcase classname="cublas f64" name="64x64x27881,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4497"></testcase>
<testcase classname="cublas f64" name="24x32x3841,nan-guards,nan-c,seed=4498"></testcase>
<testcase classname="cublas f64" name="35x8x24642,beta=0.75,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4499"></testcase>
<testcase classname="cublas f64" name="48x32x2947,layout=crr,pad=1:7:1,nan-guards,nan-c,seed=4500"></testcase>
<testcase classname="cublas f64" name="128x64x53768,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4501"></testcase>
<testcase classname="cublas f64" name="1x24x48062,alpha=0.5,beta=-1.5,layout=rcr,pad=7:2:0,offset=1:3:4,nan-guards,nan-c,seed=4502"></testcase>
<testcase classname="cublas f64" name="16x24x35522,alpha=1.5,beta=-1.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4503"></testcase>
<testcase classname="cublas f64" name="48x8x38401,alpha=1.5,pad=33:1:3,offset=1:8:0,nan-guards,nan-c,seed=4504"></testcase>
<testcase classname="cublas f64" name="24x32x33601,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4505"></testcase>
<testcase classname="cublas f64" name="8x128x6470,alpha=2,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4506"></testcase>
<testcase classname="cublas f64" name="35x16x9858,alpha=0.5,beta=2,ld-multiple=8,nan-guards,nan-c,seed=4507"></testcase>
<testcase classname="cublas f64" name="8x8x4240,alpha=2,layout=crr,pad=1:1:1,offset=1:1:2,nan-guards,nan-c,seed=4508"></testcase>
<testcase classname="cublas f64" name="8x8x7490,ld-multiple=8,nan-guards,nan-c,seed=4509"></testcase>
<testcase classname="cublas f64" name="1x48x7042,alpha=0.5,beta=-1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4510"></testcase>
<testcase classname="cublas f64" name="13x8x10566,alpha=2,beta=1,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4511"></testcase>
<testcase classname="cublas f64" name="128x8x8952,alpha=1.5,beta=0.5,layout=rrc,pad=3:8:1,offset=1:3:1,nan-guards,nan-c,seed=4512"></testcase>
<testcase classname="cublas f64" name="24x16x53765,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4513"></testcase>
<testcase classname="cublas f64" name="1x16x12674,layout=rrc,pad=33:4:33,nan-guards,nan-c,seed=4514"></testcase>
<testcase classname="cublas f64" name="8x13x31942,alpha=-0.75,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4515"></testcase>
<testcase classname="cublas f64" name="32x64x24648,nan-guards,nan-c,seed=4516"></testcase>
<testcase classname="cublas f64" name="8x1x53807,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4517"></testcase>
<testcase classname="cublas f64" name="32x32x5575,layout=rcc,nan-guards,nan-c,seed=4518"></testcase>
<testcase classname="cublas f64" name="16x128x10566,beta=0.75,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4519"></testcase>
<testcase classname="cublas f64" name="35x8x6725,layout=rcr,pad=1:3:8,nan-guards,nan-c,seed=4520"></testcase>
<testcase classname="cublas f64" name="13x16x40899,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4521"></testcase>
<testcase classname="cublas f64" name="32x128x57646,beta=-1.5,layout=rcr,pad=0:0:1,offset=4:1:1,nan-guards,nan-c,seed=4522"></testcase>
<testcase classname="cublas f64" name="64x13x31684,beta=1,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4523"></testcase>
<testcase classname="cublas f64" name="64x8x6536,alpha=-1,beta=0.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4524"></testcase>
<testcase classname="cublas f64" name="48x64x11521,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4525"></testcase>
<testcase classname="cublas f64" name="16x16x5634,pad=1:3:8,nan-guards,nan-c,seed=4526"></testcase>
<testcase classname="cublas f64" name="16x1x23810,alpha=2,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4527"></testcase>
<testcase classname="cublas f64" name="64x8x48388,alpha=-1,beta=-1.5,layout=crr,pad=3:3:16,offset=0:1:1,nan-guards,nan-c,seed=4528"></testcase>
<testcase classname="cublas f64" name="13x8x23234,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4529"></testcase>
<testcase classname="cublas f64" name="32x32x32065,alpha=-0.75,beta=1,layout=rcr,pad=0:1:1,offset=2:1:1,nan-guards,nan-c,seed=4530"></testcase>
<testcase classname="cublas f64" name="32x32x52801,alpha=-0.75,beta=0.75,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4531"></testcase>
<testcase classname="cublas f64" name="8x64x19249,alpha=0.5,beta=-1,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4532"></testcase>
<testcase classname="cublas f64" name="8x64x36552,ld-multiple=8,nan-guards,nan-c,seed=4533"></testcase>
<testcase classname="cublas f64" name="48x32x14088,alpha=0.5,beta=-1.5,nan-guards,nan-c,seed=4534"></testcase>
<testcase classname="cublas f64" name="13x13x6915,alpha=-0.75,ld-multiple=8,nan-guards,nan-c,seed=4535"></testcase>
<testcase classname="cublas f64" name="1x128x7237,nan-guards,nan-c,seed=4536"></testcase>
<testcase classname="cublas f64" name="64x24x40359,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4537"></testcase>
<testcase classname="cublas f64" name="24x24x22408,alpha=2,beta=0.5,nan-guards,nan-c,seed=4538"></testcase>
<testcase classname="cublas f64" name="35x32x9794,alpha=1.5,beta=0.5,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4539"></testcase>
<testcase classname="cublas f64" name="24x35x48392,beta=2,layout=rrc,pad=4:8:0,offset=4:0:4,nan-guards,nan-c,seed=4540"></testcase>
<testcase classname="cublas f64" name="32x64x38021,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4541"></testcase>
<testcase classname="cublas f64" name="128x16x14396,alpha=1.5,layout=ccr,pad=7:0:4,offset=4:1:0,nan-guards,nan-c,seed=4542"></testcase>
<testcase classname="cublas f64" name="8x48x10568,beta=2,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4543"></testcase>
<testcase classname="cublas f64" name="48x64x31696,alpha=-1,beta=0.5,layout=crc,pad=3:4:16,offset=0:1:1,nan-guards,nan-c,seed=4544"></testcase>
<testcase classname="cublas f64" name="1x1x42434,ld-multiple=8,nan-guards,nan-c,seed=4545"></testcase>
<testcase classname="cublas f64" name="48x8x15367,nan-guards,nan-c,seed=4546"></testcase>
<testcase classname="cublas f64" name="64x8x43219,alpha=2,beta=1,ld-multiple=8,nan-guards,nan-c,seed=4547"></testcase>
<testcase classname="cublas f64" name="16x32x9473,beta=0.5,layout=crc,nan-guards,nan-c,seed=4548"></testcase>
<testcase classname="cublas f64" name="48x128x4227,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4549"></testcase>
<testcase classname="cublas f64" name="1x8x59138,layout=ccc,pad=4:7:3,nan-guards,nan-c,seed=4550"></testcase>
<testcase classname="cublas f64" name="64x64x13896,alpha=2,beta=2,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4551"></testcase>
<testcase classname="cublas f64" name="24x8x9631,alpha=1.5,beta=0.75,layout=crc,pad=33:1:8,offset=4:0:0,nan-guards,nan-c,seed=4552"></testcase>
<testcase classname="cublas f64" name="32x13x3845,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4553"></testcase>
<testcase classname="cublas f64" name="16x64x9794,alpha=1.5,layout=rcr,pad=33:33:0,offset=0:8:8,nan-guards,nan-c,seed=4554"></testcase>
<testcase classname="cublas f64" name="48x16x35216,alpha=1.5,beta=1,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4555"></testcase>
<testcase classname="cublas f64" name="48x16x50693,beta=0.75,ld-multiple=8,nan-guards,nan-c,seed=4556"></testcase>
<testcase classname="cublas f64" name="64x48x4528,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4557"></testcase>
<testcase classname="cublas f64" name="1x16x15368,nan-guards,nan-c,seed=4558"></testcase>
<testcase classname="cublas f64" name="32x64x42241,beta=0.75,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4559"></testcase>
<testcase classname="cublas f64" name="8x16x14024,alpha=-1,beta=-1,layout=rcr,nan-guards,nan-c,seed=4560"></testcase>
<testcase classname="cublas f64" name="16x16x47045,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4561"></testcase>
<testcase classname="cublas f64" name="24x64x11582,nan-guards,nan-c,seed=4562"></testcase>
<testcase classname="cublas f64" name="48x8x8391,alpha=1.5,beta=-1,ld-multiple=8,nan-guards,nan-c,seed=4563"></testcase>
<testcase classname="cublas f64" name="32x8x13832,layout=ccr,pad=16:4:7,nan-guards,nan-c,seed=4564"></testcase>
<testcase classname="cublas f64" name="128x32x4816,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4565"></testcase>
<testcase classname="cublas f64" name="64x24x3330,alpha=2,pad=3:4:16,offset=2:4:2,nan-guards,nan-c,seed=4566"></testcase>
<testcase classname="cublas f64" name="16x8x40367,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4567"></testcase>
<testcase classname="cublas f64" name="35x48x37638,nan-guards,nan-c,seed=4568"></testcase>
<testcase classname="cublas f64" name="16x64x39745,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4569"></testcase>
<testcase classname="cublas f64" name="128x16x24006,beta=0.75,nan-guards,nan-c,seed=4570"></testcase>
<testcase classname="cublas f64" name="13x13x7042,alpha=-0.75,beta=-1.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4571"></testcase>
<testcase classname="cublas f64" name="48x1x22912,alpha=2,layout=rcr,pad=16:8:8,offset=8:8:1,nan-guards,nan-c,seed=4572"></testcase>
<testcase classname="cublas f64" name="32x48x14401,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4573"></testcase>
<testcase classname="cublas f64" name="24x1x6723,alpha=-0.75,beta=2,pad=1:16:0,offset=4:1:1,nan-guards,nan-c,seed=4574"></testcase>
<testcase classname="cublas f64" name="32x8x11335,alpha=2,beta=-1.5,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4575"></testcase>
<testcase classname="cublas f64" name="128x24x34504,alpha=1.5,beta=-1,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4576"></testcase>
<testcase classname="cublas f64" name="16x16x7091,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4577"></testcase>
<testcase classname="cublas f64" name="13x8x3906,alpha=0.5,beta=0.75,nan-guards,nan-c,seed=4578"></testcase>
<testcase classname="cublas f64" name="16x16x43912,alpha=-1,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4579"></testcase>
<testcase classname="cublas f64" name="32x16x57602,beta=-1,pad=0:1:1,offset=0:2:1,nan-guards,nan-c,seed=4580"></testcase>
<testcase classname="cublas f64" name="16x24x2632,layout=ccr,ld-multiple=8,nan-guards,nan-c,seed=4581"></testcase>
<testcase classname="cublas f64" name="16x32x31115,nan-guards,nan-c,seed=4582"></testcase>
<testcase classname="cublas f64" name="35x16x4611,alpha=-1,beta=-1.5,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4583"></testcase>
<testcase classname="cublas f64" name="16x24x21121,alpha=1.5,beta=0.5,nan-guards,nan-c,seed=4584"></testcase>
<testcase classname="cublas f64" name="128x8x3458,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4585"></testcase>
<testcase classname="cublas f64" name="64x32x51202,layout=rcc,pad=1:16:1,nan-guards,nan-c,seed=4586"></testcase>
<testcase classname="cublas f64" name="64x64x13806,alpha=-1,beta=0.5,ld-multiple=8,nan-guards,nan-c,seed=4587"></testcase>
<testcase classname="cublas f64" name="64x8x6274,alpha=1.5,beta=1,pad=1:1:1,offset=2:8:4,nan-guards,nan-c,seed=4588"></testcase>
<testcase classname="cublas f64" name="16x32x20488,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4589"></testcase>
<testcase classname="cublas f64" name="48x64x3016,beta=1,nan-guards,nan-c,seed=4590"></testcase>
<testcase classname="cublas f64" name="64x128x9232,alpha=1.5,beta=0.5,ld-multiple=8,nan-guards,nan-c,seed=4591"></testcase>
<testcase classname="cublas f64" name="16x8x6369,alpha=1.5,beta=0.75,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4592"></testcase>
<testcase classname="cublas f64" name="13x32x6278,layout=rcc,ld-multiple=8,nan-guards,nan-c,seed=4593"></testcase>
<testcase classname="cublas f64" name="1x16x25345,alpha=2,beta=0.5,layout=rrc,ld-multiple=8,nan-guards,nan-c,seed=4594"></testcase>
<testcase classname="cublas f64" name="32x16x8454,alpha=0.5,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4595"></testcase>
<testcase classname="cublas f64" name="16x64x7427,nan-guards,nan-c,seed=4596"></testcase>
<testcase classname="cublas f64" name="32x1x17306,layout=crc,ld-multiple=8,nan-guards,nan-c,seed=4597"></testcase>
<testcase classname="cublas f64" name="24x32x5128,alpha=-1,beta=0.5,layout=rcc,pad=1:1:3,offset=3:4:8,nan-guards,nan-c,seed=4598"></testcase>
<testcase classname="cublas f64" name="1x8x10823,alpha=2,beta=0.5,layout=ccc,ld-multiple=8,nan-guards,nan-c,seed=4599"></testcase>
<testcase classname="cublas f64" name="8x8x26885,beta=0.75,layout=crr,ld-multiple=8,nan-guards,nan-c,seed=4600"></testcase>
<testcase classname="cublas f64" name="24x16x49281,layout=rcr,ld-multiple=8,nan-guards,nan-c,seed=4601"></testcase>
<testcase classname="cublas f64" name="66000x3x5,nan-guards,nan-c,seed=4602"></testcase>
<testcase classname="cublas f64" name="5x66000x3,nan-guards,nan-c,seed=4603"></testcase>
<testcase classname="cublas f64" name="4100x17x9,nan-guards,nan-c,seed=4604"></testcase>
<testcase classname="cublas f64" name="9x4100x17,nan-guards,nan-c,seed=4605"></testcase>
<testcase classname="cublas f64" name="1536x1280x1024,nan-guards,nan-c,repeats=8,seed=4606"></testcase>
<testcase classname="cublas f64" name="1100x1413x777,layout=rcc,ld-multiple=8,nan-guards,nan-c,repeats=8,seed=4607"></testcase>
<testcase classname="cublas f64" name="3x5x66000,nan-guards,nan-c,seed=4608"></testcase>
<testcase classname="cublas f64" name="256x256x128,full-width,nan-guards,nan-c,seed=4609"></testcase>
<testcase classname="cublas f64" name="256x256x128,nan-guards,nan-c,reused,seed=4609"></testcase>
<testcase classname="cublas f64" name="256x256x128,zeros,nan-guards,nan-c,fence-after=abc,seed=4611"></testcase>
<testcase classname="cublas f64" name="256x256x128,non-finite,nan-guards,nan-c,fence-before=abc,seed=4612"></testcase>
<testcase classname="cublas f64" name="256x256x128,full-width,alpha=0.72916666666666663,beta=0.72916666666666663,f64-scalars,nan-guards,nan-c,seed=4613"></testcase>
<testcase classname="cublas f64" name="256x256x128,full-width,alpha=-0.51041666666666663,f64-scalars,nan-guards,nan-c,seed=4614"></testcase>
<testcase classname="cublas f64" name="256x256x128,full-width,beta=0.69791666666666663,f64-scalars,nan-guards,nan-c,seed=4615"></testcase>
<testcase classname="cublas f64" name="2048x2048x1024,full-width,nan-guards,nan-c,seed=4616"></testcase>
<testcase classname="cublas f64" name="2048x2048x1024,nan-guards,nan-c,reused,seed=4616"></testcase>
<testcase classname="cublas f64" name="2048x2048x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4618"></testcase>
<testcase classname="cublas f64" name="2048x2048x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4619"></testcase>
<testcase classname="cublas f64" name="2048x2048x1024,full-width,alpha=-0.69791666666666663,beta=-0.60416666666666663,f64-scalars,nan-guards,nan-c,seed=4620"></testcase>
<testcase classname="cublas f64" name="2048x2048x1024,full-width,alpha=-0.70833333333333337,f64-scalars,nan-guards,nan-c,seed=4621"></testcase>
<testcase classname="cublas f64" name="2048x2048x1024,full-width,beta=-0.63541666666666663,f64-scalars,nan-guards,nan-c,seed=4622"></testcase>
<testcase classname="cublas f64" name="1x79x95,full-width,nan-guards,nan-c,seed=4623"></testcase>
<testcase classname="cublas f64" name="1x79x95,nan-guards,nan-c,reused,seed=4623"></testcase>
<testcase classname="cublas f64" name="1x79x95,zeros,nan-guards,nan-c,fence-after=abc,seed=4625"></testcase>
<testcase classname="cublas f64" name="1x79x95,non-finite,nan-guards,nan-c,fence-before=abc,seed=4626"></testcase>
<testcase classname="cublas f64" name="1x79x95,full-width,alpha=0.55208333333333337,beta=-0.73958333333333337,f64-scalars,nan-guards,nan-c,seed=4627"></testcase>
<testcase classname="cublas f64" name="1x79x95,full-width,alpha=-0.63541666666666663,f64-scalars,nan-guards,nan-c,seed=4628"></testcase>
<testcase classname="cublas f64" name="1x79x95,full-width,beta=0.57291666666666663,f64-scalars,nan-guards,nan-c,seed=4629"></testcase>
<testcase classname="cublas f64" name="1x1024x1024,full-width,nan-guards,nan-c,seed=4630"></testcase>
<testcase classname="cublas f64" name="1x1024x1024,nan-guards,nan-c,reused,seed=4630"></testcase>
<testcase classname="cublas f64" name="1x1024x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4632"></testcase>
<testcase classname="cublas f64" name="1x1024x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4633"></testcase>
<testcase classname="cublas f64" name="1x1024x1024,full-width,alpha=0.63541666666666663,beta=-0.61458333333333337,f64-scalars,nan-guards,nan-c,seed=4634"></testcase>
<testcase classname="cublas f64" name="4x115x65,full-width,nan-guards,nan-c,seed=4635"></testcase>
<testcase classname="cublas f64" name="4x115x65,nan-guards,nan-c,reused,seed=4635"></testcase>
<testcase classname="cublas f64" name="4x115x65,zeros,nan-guards,nan-c,fence-after=abc,seed=4637"></testcase>
<testcase classname="cublas f64" name="4x115x65,non-finite,nan-guards,nan-c,fence-before=abc,seed=4638"></testcase>
<testcase classname="cublas f64" name="4x115x65,full-width,alpha=-0.58333333333333337,beta=-0.57291666666666663,f64-scalars,nan-guards,nan-c,seed=4639"></testcase>
<testcase classname="cublas f64" name="4x115x65,full-width,alpha=0.64583333333333337,f64-scalars,nan-guards,nan-c,seed=4640"></testcase>
<testcase classname="cublas f64" name="4x115x65,full-width,beta=0.58333333333333337,f64-scalars,nan-guards,nan-c,seed=4641"></testcase>
<testcase classname="cublas f64" name="5x1024x1024,full-width,nan-guards,nan-c,seed=4642"></testcase>
<testcase classname="cublas f64" name="5x1024x1024,nan-guards,nan-c,reused,seed=4642"></testcase>
<testcase classname="cublas f64" name="5x1024x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4644"></testcase>
<testcase classname="cublas f64" name="5x1024x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4645"></testcase>
<testcase classname="cublas f64" name="5x1024x1024,full-width,alpha=-0.61458333333333337,beta=-0.64583333333333337,f64-scalars,nan-guards,nan-c,seed=4646"></testcase>
<testcase classname="cublas f64" name="95x1x107,full-width,nan-guards,nan-c,seed=4647"></testcase>
<testcase classname="cublas f64" name="95x1x107,nan-guards,nan-c,reused,seed=4647"></testcase>
<testcase classname="cublas f64" name="95x1x107,zeros,nan-guards,nan-c,fence-after=abc,seed=4649"></testcase>
<testcase classname="cublas f64" name="95x1x107,non-finite,nan-guards,nan-c,fence-before=abc,seed=4650"></testcase>
<testcase classname="cublas f64" name="95x1x107,full-width,alpha=-0.66666666666666663,beta=0.63541666666666663,f64-scalars,nan-guards,nan-c,seed=4651"></testcase>
<testcase classname="cublas f64" name="95x1x107,full-width,alpha=0.64583333333333337,f64-scalars,nan-guards,nan-c,seed=4652"></testcase>
<testcase classname="cublas f64" name="95x1x107,full-width,beta=-0.66666666666666663,f64-scalars,nan-guards,nan-c,seed=4653"></testcase>
<testcase classname="cublas f64" name="1024x1x1024,full-width,nan-guards,nan-c,seed=4654"></testcase>
<testcase classname="cublas f64" name="1024x1x1024,nan-guards,nan-c,reused,seed=4654"></testcase>
<testcase classname="cublas f64" name="1024x1x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4656"></testcase>
<testcase classname="cublas f64" name="1024x1x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4657"></testcase>
<testcase classname="cublas f64" name="1024x1x1024,full-width,alpha=-0.67708333333333337,beta=-0.73958333333333337,f64-scalars,nan-guards,nan-c,seed=4658"></testcase>
<testcase classname="cublas f64" name="99x4x111,full-width,nan-guards,nan-c,seed=4659"></testcase>
<testcase classname="cublas f64" name="99x4x111,nan-guards,nan-c,reused,seed=4659"></testcase>
<testcase classname="cublas f64" name="99x4x111,zeros,nan-guards,nan-c,fence-after=abc,seed=4661"></testcase>
<testcase classname="cublas f64" name="99x4x111,non-finite,nan-guards,nan-c,fence-before=abc,seed=4662"></testcase>
<testcase classname="cublas f64" name="99x4x111,full-width,alpha=0.69791666666666663,beta=-0.73958333333333337,f64-scalars,nan-guards,nan-c,seed=4663"></testcase>
<testcase classname="cublas f64" name="99x4x111,full-width,alpha=0.54166666666666663,f64-scalars,nan-guards,nan-c,seed=4664"></testcase>
<testcase classname="cublas f64" name="99x4x111,full-width,beta=0.70833333333333337,f64-scalars,nan-guards,nan-c,seed=4665"></testcase>
<testcase classname="cublas f64" name="1024x4x1024,full-width,nan-guards,nan-c,seed=4666"></testcase>
<testcase classname="cublas f64" name="1024x4x1024,nan-guards,nan-c,reused,seed=4666"></testcase>
<testcase classname="cublas f64" name="1024x4x1024,zeros,nan-guards,nan-c,fence-after=abc,seed=4668"></testcase>
<testcase classname="cublas f64" name="1024x4x1024,non-finite,nan-guards,nan-c,fence-before=abc,seed=4669"></testcase>
<testcase classname="cublas f64" name="1024x4x1024,full-width,alpha=0.73958333333333337,beta=0.54166666666666663,f64-scalars,nan-guards,nan-c,seed=4670"></testcase>
<testcase classname="cublas f64" name="83x117x0,full-width,nan-guards,nan-c,seed=4671"></testcase>
<testcase classname="cublas f64" name="83x117x0,nan-guards,nan-c,fence-after=abc,seed=4672"></testcase>
<testcase classname="cublas f64" name="83x117x0,non-finite,nan-guards,nan-c,fence-before=abc,seed=4673"></testcase>
<testcase classname="cublas f64" name="83x117x0,full-width,beta=0.66666666666666663,f64-scalars,nan-guards,nan-c,seed=4674"></testcase>
<testcase classname="cublas f64" name="1024x1024x0,full-width,nan-guards,nan-c,seed=4675"></testcase>
<testcase classname="cublas f64" name="1024x1024x0,nan-guards,nan-c,fence-after=abc,seed=4676"></testcase>
<testcase classname="cublas f64" name="1024x1024x0,non-finite,nan-guards,nan-c,fence-before=abc,seed=4677"></testcase>
<testcase classname="cublas f64" name="1024x1024x0,full-width,beta=-0.55208333333333337,f64-scalars,nan-guards,nan-c,seed=4678"></testcase>
<testcase classname="cublas f64" name="117x67x1,full-width,nan-guards,nan-c,seed=4679"></testcase>
<testcase classname="cublas f64" name="117x67x1,nan-guards,nan-c,reused,seed=4679"></testcase>
<testcase classname="cublas f64" name="117x67x1,zeros,nan-guards,nan-c,fence-after=abc,seed=4681"></testcase>
<testcase classname="cublas f64" name="117x67x1,non-finite,nan-guards,nan-c,fence-before=abc,seed=4682"></testcase>
<testcase classname="cublas f64" name="117x67x1,full-width,alpha=0.72916666666666663,beta=0.51041666666666663,f64-scalars,nan-guards,nan-c,seed=4683"></testcase>
<testcase classname="cublas f64" name="117x67x1,full-width,alpha=-0.58333333333333337,f64-scalars,nan-guards,nan-c,seed=4684"></testcase>
<testcase classname="cublas f64" name="117x67x1,full-width,beta=-0.52083333333333337,f64-scalars,nan-guards,nan-c,seed=4685"></testcase>
<testcase classname="cublas f64" name="1024x1024x1,full-width,nan-guards,nan-c,seed=4686"></testcase>
<testcase classname="cublas f64" name="1024x1024x1,nan-guards,nan-c,reused,seed=4686"></testcase>
<testcase classname="cublas f64" name="1024x1024x1,zeros,nan-guards,nan-c,fence-after=abc,seed=4688"></testcase>
<testcase classname="cublas f64" name="1024x1024x1,non-finite,nan-guards,nan-c,fence-before=abc,seed=4689"></testcase>
<testcase classname="cublas f64" name="1024x1024x1,full-width,alpha=0.60416666666666663,beta=-0.72916666666666663,f64-scalars,nan-guards,nan-c,seed=4690"></testcase>
<testcase classname="cublas f64" name="111x91x5,full-width,nan-guards,nan-c,seed=4691"></testcase>
<testcase classname="cublas f64" name="111x91x5,nan-guards,nan-c,reused,seed=4691"></testcase>
<testcase classname="cublas f64" name="111x91x5,zeros,nan-guards,nan-c,fence-after=abc,seed=4693"></testcase>
<testcase classname="cublas f64" name="111x91x5,non-finite,nan-guards,nan-c,fence-before=abc,seed=4694"></testcase>
<testcase classname="cublas f64" name="111x91x5,full-width,alpha=-0.61458333333333337,beta=-0.64583333333333337,f64-scalars,nan-guards,nan-c,seed=4695"></testcase>
<testcase classname="cublas f64" name="111x91x5,full-width,alpha=0.64583333333333337,f64-scalars,nan-guards,nan-c,seed=4696"></testcase>
<testcase classname="cublas f64" name="111x91x5,full-width,beta=0.60416666666666663,f64-scalars,nan-guards,nan-c,seed=4697"></testcase>
<testcase classname="cublas f64" name="1024x1024x8,full-width,nan-guards,nan-c,seed=4698"></testcase>
<testcase classname="cublas f64" name="1024x1024x8,nan-guards,nan-c,reused,seed=4698"></testcase>
<testcase classname="cublas f64" name="1024x1024x8,zeros,nan-guards,nan-c,fence-after=abc,seed=4700"></testcase>
<testcase classname="cublas f64" name="1024x1024x8,non-finite,nan-guards,nan-c,fence-before=abc,seed=4701"></testcase>
<testcase classname="cublas f64" name="1024x1024x8,full-width,alpha=0.60416666666666663,beta=0.55208333333333337,f64-scalars,nan-guards,nan-c,seed=4702"></testcase>
<testcase classname="cublas f64" name="16629x128x4,full-width,alpha=-1,beta=1,layout=ccr,pad=6:3:5,nan-guards,nan-c,seed=4703"></testcase>
<testcase classname="cublas f64" name="16629x128x4,alpha=-1,beta=1,layout=ccr,pad=6:3:5,nan-guards,nan-c,reused,seed=4703"></testcase>
<testcase classname="cublas f64" name="16629x128x4,zeros,alpha=-1,beta=1,layout=ccr,pad=6:3:5,nan-guards,nan-c,fence-after=abc,seed=4705"></testcase>
<testcase classname="cublas f64" name="16629x128x4,non-finite,alpha=-1,beta=1,layout=ccr,pad=6:3:5,nan-guards,nan-c,fence-before=abc,seed=4706"></testcase>
<testcase classname="cublas f64" name="16629x128x4,full-width,alpha=-0.73958333333333337,beta=-0.67708333333333337,f64-scalars,layout=ccr,pad=6:3:5,nan-guards,nan-c,seed=4707"></testcase>
<testcase classname="cublas f64" name="16629x128x4,full-width,alpha=-0.70833333333333337,beta=1,f64-scalars,layout=ccr,pad=6:3:5,nan-guards,nan-c,seed=4708"></testcase>
<testcase classname="cublas f64" name="16629x128x4,alpha=-1,layout=ccr,pad=6:3:5,nan-guards,nan-c,seed=4709"></testcase>
<testcase classname="cublas f64" name="16557x33x7,full-width,alpha=2,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,seed=4710"></testcase>
<testcase classname="cublas f64" name="16557x33x7,alpha=2,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,reused,seed=4710"></testcase>
<testcase classname="cublas f64" name="16557x33x7,zeros,alpha=2,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4712"></testcase>
<testcase classname="cublas f64" name="16557x33x7,non-finite,alpha=2,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4713"></testcase>
<testcase classname="cublas f64" name="16557x33x7,full-width,alpha=-0.63541666666666663,beta=0.70833333333333337,f64-scalars,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,seed=4714"></testcase>
<testcase classname="cublas f64" name="16557x33x7,full-width,alpha=0.55208333333333337,f64-scalars,layout=crc,pad=6:6:6,ld-multiple=8,nan-guards,nan-c,seed=4715"></testcase>
<testcase classname="cublas f64" name="16403x32x4,full-width,beta=-1,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,seed=4716"></testcase>
<testcase classname="cublas f64" name="16403x32x4,beta=-1,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,reused,seed=4716"></testcase>
<testcase classname="cublas f64" name="16403x32x4,zeros,beta=-1,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,fence-after=abc,seed=4718"></testcase>
<testcase classname="cublas f64" name="16403x32x4,non-finite,beta=-1,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,fence-before=abc,seed=4719"></testcase>
<testcase classname="cublas f64" name="16403x32x4,full-width,alpha=0.70833333333333337,beta=-0.60416666666666663,f64-scalars,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,seed=4720"></testcase>
<testcase classname="cublas f64" name="16403x32x4,full-width,beta=0.54166666666666663,f64-scalars,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,seed=4721"></testcase>
<testcase classname="cublas f64" name="16403x32x4,layout=ccr,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,seed=4722"></testcase>
<testcase classname="cublas f64" name="16613x3x4,full-width,beta=1,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4723"></testcase>
<testcase classname="cublas f64" name="16613x3x4,beta=1,layout=rcr,pad=1:3:4,nan-guards,nan-c,reused,seed=4723"></testcase>
<testcase classname="cublas f64" name="16613x3x4,zeros,beta=1,layout=rcr,pad=1:3:4,nan-guards,nan-c,fence-after=abc,seed=4725"></testcase>
<testcase classname="cublas f64" name="16613x3x4,non-finite,beta=1,layout=rcr,pad=1:3:4,nan-guards,nan-c,fence-before=abc,seed=4726"></testcase>
<testcase classname="cublas f64" name="16613x3x4,full-width,alpha=0.58333333333333337,beta=-0.51041666666666663,f64-scalars,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4727"></testcase>
<testcase classname="cublas f64" name="16613x3x4,full-width,alpha=0.55208333333333337,beta=1,f64-scalars,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4728"></testcase>
<testcase classname="cublas f64" name="16613x3x4,full-width,beta=-0.73958333333333337,f64-scalars,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4729"></testcase>
<testcase classname="cublas f64" name="16613x3x4,layout=rcr,pad=1:3:4,nan-guards,nan-c,seed=4730"></testcase>
<testcase classname="cublas f64" name="16399x1x4,full-width,alpha=-2,beta=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,seed=4731"></testcase>
<testcase classname="cublas f64" name="16399x1x4,alpha=-2,beta=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,reused,seed=4731"></testcase>
<testcase classname="cublas f64" name="16399x1x4,zeros,alpha=-2,beta=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4733"></testcase>
<testcase classname="cublas f64" name="16399x1x4,non-finite,alpha=-2,beta=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4734"></testcase>
<testcase classname="cublas f64" name="16399x1x4,full-width,alpha=0.57291666666666663,beta=-0.60416666666666663,f64-scalars,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,seed=4735"></testcase>
<testcase classname="cublas f64" name="16399x1x4,alpha=-2,layout=rrc,pad=3:6:4,ld-multiple=8,nan-guards,nan-c,seed=4736"></testcase>
<testcase classname="cublas f64" name="16483x0x4,beta=0.5,layout=ccc,pad=2:3:4,nan-guards,nan-c,fence-after=abc,seed=4737"></testcase>
<testcase classname="cublas f64" name="16483x0x4,beta=0.5,layout=ccc,pad=2:3:4,nan-guards,nan-c,fence-before=abc,seed=4738"></testcase>
<testcase classname="cublas f64" name="128x16559x6,full-width,alpha=-2,beta=0.5,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,seed=4739"></testcase>
<testcase classname="cublas f64" name="128x16559x6,alpha=-2,beta=0.5,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,reused,seed=4739"></testcase>
<testcase classname="cublas f64" name="128x16559x6,zeros,alpha=-2,beta=0.5,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4741"></testcase>
<testcase classname="cublas f64" name="128x16559x6,non-finite,alpha=-2,beta=0.5,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4742"></testcase>
<testcase classname="cublas f64" name="128x16559x6,full-width,alpha=0.60416666666666663,beta=0.55208333333333337,f64-scalars,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,seed=4743"></testcase>
<testcase classname="cublas f64" name="128x16559x6,alpha=-2,layout=rcc,pad=3:1:5,ld-multiple=8,nan-guards,nan-c,seed=4744"></testcase>
<testcase classname="cublas f64" name="1024x101x8,full-width,beta=1,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4745"></testcase>
<testcase classname="cublas f64" name="1024x101x8,beta=1,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,reused,seed=4745"></testcase>
<testcase classname="cublas f64" name="1024x101x8,zeros,beta=1,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4747"></testcase>
<testcase classname="cublas f64" name="1024x101x8,non-finite,beta=1,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4748"></testcase>
<testcase classname="cublas f64" name="1024x101x8,full-width,alpha=-0.63541666666666663,beta=0.73958333333333337,f64-scalars,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4749"></testcase>
<testcase classname="cublas f64" name="1024x101x8,full-width,alpha=0.51041666666666663,beta=1,f64-scalars,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4750"></testcase>
<testcase classname="cublas f64" name="1024x101x8,full-width,beta=0.72916666666666663,f64-scalars,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4751"></testcase>
<testcase classname="cublas f64" name="1024x101x8,layout=crr,pad=1:4:2,offset=1:1:1,ld-multiple=8,nan-guards,nan-c,seed=4752"></testcase>
<testcase classname="cublas f64" name="1024x64x8,full-width,alpha=-1,beta=-2,layout=ccc,pad=1:1:3,nan-guards,nan-c,seed=4753"></testcase>
<testcase classname="cublas f64" name="1024x64x8,alpha=-1,beta=-2,layout=ccc,pad=1:1:3,nan-guards,nan-c,reused,seed=4753"></testcase>
<testcase classname="cublas f64" name="1024x64x8,zeros,alpha=-1,beta=-2,layout=ccc,pad=1:1:3,nan-guards,nan-c,fence-after=abc,seed=4755"></testcase>
<testcase classname="cublas f64" name="1024x64x8,non-finite,alpha=-1,beta=-2,layout=ccc,pad=1:1:3,nan-guards,nan-c,fence-before=abc,seed=4756"></testcase>
<testcase classname="cublas f64" name="1024x64x8,full-width,alpha=-0.58333333333333337,beta=-0.70833333333333337,f64-scalars,layout=ccc,pad=1:1:3,nan-guards,nan-c,seed=4757"></testcase>
<testcase classname="cublas f64" name="1024x64x8,alpha=-1,layout=ccc,pad=1:1:3,nan-guards,nan-c,seed=4758"></testcase>
<testcase classname="cublas f64" name="1024x0x4,alpha=-1,beta=1,layout=crc,pad=5:4:3,offset=3:1:1,nan-guards,nan-c,fence-after=abc,seed=4759"></testcase>
<testcase classname="cublas f64" name="1024x0x4,alpha=-1,beta=1,layout=crc,pad=5:4:3,offset=3:1:1,nan-guards,nan-c,fence-before=abc,seed=4760"></testcase>
<testcase classname="cublas f64" name="41x16573x4,full-width,beta=1,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4761"></testcase>
<testcase classname="cublas f64" name="41x16573x4,beta=1,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,reused,seed=4761"></testcase>
<testcase classname="cublas f64" name="41x16573x4,zeros,beta=1,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4763"></testcase>
<testcase classname="cublas f64" name="41x16573x4,non-finite,beta=1,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4764"></testcase>
<testcase classname="cublas f64" name="41x16573x4,full-width,alpha=-0.69791666666666663,beta=-0.51041666666666663,f64-scalars,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4765"></testcase>
<testcase classname="cublas f64" name="41x16573x4,full-width,alpha=-0.60416666666666663,beta=1,f64-scalars,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4766"></testcase>
<testcase classname="cublas f64" name="41x16573x4,full-width,beta=0.66666666666666663,f64-scalars,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4767"></testcase>
<testcase classname="cublas f64" name="41x16573x4,layout=rrc,pad=3:2:2,ld-multiple=8,nan-guards,nan-c,seed=4768"></testcase>
<testcase classname="cublas f64" name="69x1024x6,full-width,alpha=-0.5,beta=-2,layout=rcr,pad=3:3:1,nan-guards,nan-c,seed=4769"></testcase>
<testcase classname="cublas f64" name="69x1024x6,alpha=-0.5,beta=-2,layout=rcr,pad=3:3:1,nan-guards,nan-c,reused,seed=4769"></testcase>
<testcase classname="cublas f64" name="69x1024x6,zeros,alpha=-0.5,beta=-2,layout=rcr,pad=3:3:1,nan-guards,nan-c,fence-after=abc,seed=4771"></testcase>
<testcase classname="cublas f64" name="69x1024x6,non-finite,alpha=-0.5,beta=-2,layout=rcr,pad=3:3:1,nan-guards,nan-c,fence-before=abc,seed=4772"></testcase>
<testcase classname="cublas f64" name="69x1024x6,full-width,alpha=-0.69791666666666663,beta=-0.54166666666666663,f64-scalars,layout=rcr,pad=3:3:1,nan-guards,nan-c,seed=4773"></testcase>
<testcase classname="cublas f64" name="69x1024x6,alpha=-0.5,layout=rcr,pad=3:3:1,nan-guards,nan-c,seed=4774"></testcase>
<testcase classname="cublas f64" name="121x64x64,full-width,alpha=-2,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,seed=4775"></testcase>
<testcase classname="cublas f64" name="121x64x64,alpha=-2,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,reused,seed=4775"></testcase>
<testcase classname="cublas f64" name="121x64x64,zeros,alpha=-2,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4777"></testcase>
<testcase classname="cublas f64" name="121x64x64,non-finite,alpha=-2,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4778"></testcase>
<testcase classname="cublas f64" name="121x64x64,full-width,alpha=-0.72916666666666663,beta=-0.58333333333333337,f64-scalars,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,seed=4779"></testcase>
<testcase classname="cublas f64" name="121x64x64,full-width,alpha=-0.60416666666666663,f64-scalars,layout=crr,pad=4:5:3,ld-multiple=8,nan-guards,nan-c,seed=4780"></testcase>
<testcase classname="cublas f64" name="123x0x115,alpha=-0.5,layout=ccr,pad=2:6:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4781"></testcase>
<testcase classname="cublas f64" name="123x0x115,alpha=-0.5,layout=ccr,pad=2:6:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4782"></testcase>
<testcase classname="cublas f64" name="32x16505x4,full-width,alpha=0.5,beta=0.5,layout=crr,nan-guards,nan-c,seed=4783"></testcase>
<testcase classname="cublas f64" name="32x16505x4,alpha=0.5,beta=0.5,layout=crr,nan-guards,nan-c,reused,seed=4783"></testcase>
<testcase classname="cublas f64" name="32x16505x4,zeros,alpha=0.5,beta=0.5,layout=crr,nan-guards,nan-c,fence-after=abc,seed=4785"></testcase>
<testcase classname="cublas f64" name="32x16505x4,non-finite,alpha=0.5,beta=0.5,layout=crr,nan-guards,nan-c,fence-before=abc,seed=4786"></testcase>
<testcase classname="cublas f64" name="32x16505x4,full-width,alpha=-0.52083333333333337,beta=-0.70833333333333337,f64-scalars,layout=crr,nan-guards,nan-c,seed=4787"></testcase>
<testcase classname="cublas f64" name="32x16505x4,alpha=0.5,layout=crr,nan-guards,nan-c,seed=4788"></testcase>
<testcase classname="cublas f64" name="64x1024x64,full-width,beta=1,layout=rcc,nan-guards,nan-c,seed=4789"></testcase>
<testcase classname="cublas f64" name="64x1024x64,beta=1,layout=rcc,nan-guards,nan-c,reused,seed=4789"></testcase>
<testcase classname="cublas f64" name="64x1024x64,zeros,beta=1,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=4791"></testcase>
<testcase classname="cublas f64" name="64x1024x64,non-finite,beta=1,layout=rcc,nan-guards,nan-c,fence-before=abc,seed=4792"></testcase>
<testcase classname="cublas f64" name="64x1024x64,full-width,alpha=-0.51041666666666663,beta=0.58333333333333337,f64-scalars,layout=rcc,nan-guards,nan-c,seed=4793"></testcase>
<testcase classname="cublas f64" name="64x1024x64,full-width,alpha=-0.57291666666666663,beta=1,f64-scalars,layout=rcc,nan-guards,nan-c,seed=4794"></testcase>
<testcase classname="cublas f64" name="64x1024x64,full-width,beta=0.58333333333333337,f64-scalars,layout=rcc,nan-guards,nan-c,seed=4795"></testcase>
<testcase classname="cublas f64" name="64x1024x64,layout=rcc,nan-guards,nan-c,seed=4796"></testcase>
<testcase classname="cublas f64" name="64x105x64,full-width,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,seed=4797"></testcase>
<testcase classname="cublas f64" name="64x105x64,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,reused,seed=4797"></testcase>
<testcase classname="cublas f64" name="64x105x64,zeros,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=4799"></testcase>
<testcase classname="cublas f64" name="64x105x64,non-finite,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=4800"></testcase>
<testcase classname="cublas f64" name="64x105x64,full-width,alpha=0.73958333333333337,beta=0.52083333333333337,f64-scalars,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,seed=4801"></testcase>
<testcase classname="cublas f64" name="64x105x64,full-width,alpha=0.51041666666666663,f64-scalars,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,seed=4802"></testcase>
<testcase classname="cublas f64" name="64x105x64,full-width,beta=0.70833333333333337,f64-scalars,layout=ccc,pad=5:1:1,offset=3:3:1,nan-guards,nan-c,seed=4803"></testcase>
<testcase classname="cublas f64" name="64x64x95,full-width,alpha=2,beta=1,pad=6:5:1,nan-guards,nan-c,seed=4804"></testcase>
<testcase classname="cublas f64" name="64x64x95,alpha=2,beta=1,pad=6:5:1,nan-guards,nan-c,reused,seed=4804"></testcase>
<testcase classname="cublas f64" name="64x64x95,zeros,alpha=2,beta=1,pad=6:5:1,nan-guards,nan-c,fence-after=abc,seed=4806"></testcase>
<testcase classname="cublas f64" name="64x64x95,non-finite,alpha=2,beta=1,pad=6:5:1,nan-guards,nan-c,fence-before=abc,seed=4807"></testcase>
<testcase classname="cublas f64" name="64x64x95,full-width,alpha=0.51041666666666663,beta=0.64583333333333337,f64-scalars,pad=6:5:1,nan-guards,nan-c,seed=4808"></testcase>
<testcase classname="cublas f64" name="64x64x95,full-width,alpha=0.72916666666666663,beta=1,f64-scalars,pad=6:5:1,nan-guards,nan-c,seed=4809"></testcase>
<testcase classname="cublas f64" name="64x64x95,alpha=2,pad=6:5:1,nan-guards,nan-c,seed=4810"></testcase>
<testcase classname="cublas f64" name="64x6x79,full-width,alpha=2,beta=-0.5,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,seed=4811"></testcase>
<testcase classname="cublas f64" name="64x6x79,alpha=2,beta=-0.5,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,reused,seed=4811"></testcase>
<testcase classname="cublas f64" name="64x6x79,zeros,alpha=2,beta=-0.5,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4813"></testcase>
<testcase classname="cublas f64" name="64x6x79,non-finite,alpha=2,beta=-0.5,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4814"></testcase>
<testcase classname="cublas f64" name="64x6x79,full-width,alpha=0.70833333333333337,beta=0.70833333333333337,f64-scalars,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,seed=4815"></testcase>
<testcase classname="cublas f64" name="64x6x79,alpha=2,layout=crc,pad=3:5:1,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,seed=4816"></testcase>
<testcase classname="cublas f64" name="64x1x5,full-width,beta=1,layout=rcr,pad=6:4:4,nan-guards,nan-c,seed=4817"></testcase>
<testcase classname="cublas f64" name="64x1x5,beta=1,layout=rcr,pad=6:4:4,nan-guards,nan-c,reused,seed=4817"></testcase>
<testcase classname="cublas f64" name="64x1x5,zeros,beta=1,layout=rcr,pad=6:4:4,nan-guards,nan-c,fence-after=abc,seed=4819"></testcase>
<testcase classname="cublas f64" name="64x1x5,non-finite,beta=1,layout=rcr,pad=6:4:4,nan-guards,nan-c,fence-before=abc,seed=4820"></testcase>
<testcase classname="cublas f64" name="64x1x5,full-width,alpha=-0.52083333333333337,beta=-0.64583333333333337,f64-scalars,layout=rcr,pad=6:4:4,nan-guards,nan-c,seed=4821"></testcase>
<testcase classname="cublas f64" name="64x1x5,full-width,alpha=-0.64583333333333337,beta=1,f64-scalars,layout=rcr,pad=6:4:4,nan-guards,nan-c,seed=4822"></testcase>
<testcase classname="cublas f64" name="64x1x5,layout=rcr,pad=6:4:4,nan-guards,nan-c,seed=4823"></testcase>
<testcase classname="cublas f64" name="64x0x4,beta=-1,nan-guards,nan-c,fence-after=abc,seed=4824"></testcase>
<testcase classname="cublas f64" name="64x0x4,beta=-1,nan-guards,nan-c,fence-before=abc,seed=4825"></testcase>
<testcase classname="cublas f64" name="5x16491x7,full-width,alpha=-0.5,beta=-2,layout=rrc,pad=4:6:6,nan-guards,nan-c,seed=4826"></testcase>
<testcase classname="cublas f64" name="5x16491x7,alpha=-0.5,beta=-2,layout=rrc,pad=4:6:6,nan-guards,nan-c,reused,seed=4826"></testcase>
<testcase classname="cublas f64" name="5x16491x7,zeros,alpha=-0.5,beta=-2,layout=rrc,pad=4:6:6,nan-guards,nan-c,fence-after=abc,seed=4828"></testcase>
<testcase classname="cublas f64" name="5x16491x7,non-finite,alpha=-0.5,beta=-2,layout=rrc,pad=4:6:6,nan-guards,nan-c,fence-before=abc,seed=4829"></testcase>
<testcase classname="cublas f64" name="5x16491x7,full-width,alpha=-0.57291666666666663,beta=0.61458333333333337,f64-scalars,layout=rrc,pad=4:6:6,nan-guards,nan-c,seed=4830"></testcase>
<testcase classname="cublas f64" name="5x16491x7,alpha=-0.5,layout=rrc,pad=4:6:6,nan-guards,nan-c,seed=4831"></testcase>
<testcase classname="cublas f64" name="6x64x1024,full-width,beta=1,layout=crc,nan-guards,nan-c,seed=4832"></testcase>
<testcase classname="cublas f64" name="6x64x1024,beta=1,layout=crc,nan-guards,nan-c,reused,seed=4832"></testcase>
<testcase classname="cublas f64" name="6x64x1024,zeros,beta=1,layout=crc,nan-guards,nan-c,fence-after=abc,seed=4834"></testcase>
<testcase classname="cublas f64" name="6x64x1024,non-finite,beta=1,layout=crc,nan-guards,nan-c,fence-before=abc,seed=4835"></testcase>
<testcase classname="cublas f64" name="6x64x1024,full-width,alpha=-0.63541666666666663,beta=-0.70833333333333337,f64-scalars,layout=crc,nan-guards,nan-c,seed=4836"></testcase>
<testcase classname="cublas f64" name="6x64x1024,full-width,alpha=0.60416666666666663,beta=1,f64-scalars,layout=crc,nan-guards,nan-c,seed=4837"></testcase>
<testcase classname="cublas f64" name="6x64x1024,full-width,beta=-0.61458333333333337,f64-scalars,layout=crc,nan-guards,nan-c,seed=4838"></testcase>
<testcase classname="cublas f64" name="6x64x1024,layout=crc,nan-guards,nan-c,seed=4839"></testcase>
<testcase classname="cublas f64" name="5x3x1024,full-width,alpha=-2,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,seed=4840"></testcase>
<testcase classname="cublas f64" name="5x3x1024,alpha=-2,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,reused,seed=4840"></testcase>
<testcase classname="cublas f64" name="5x3x1024,zeros,alpha=-2,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4842"></testcase>
<testcase classname="cublas f64" name="5x3x1024,non-finite,alpha=-2,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4843"></testcase>
<testcase classname="cublas f64" name="5x3x1024,full-width,alpha=0.52083333333333337,beta=0.51041666666666663,f64-scalars,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,seed=4844"></testcase>
<testcase classname="cublas f64" name="5x3x1024,full-width,alpha=-0.64583333333333337,f64-scalars,layout=ccr,pad=6:1:2,ld-multiple=8,nan-guards,nan-c,seed=4845"></testcase>
<testcase classname="cublas f64" name="4x1x64,full-width,beta=1,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,seed=4846"></testcase>
<testcase classname="cublas f64" name="4x1x64,beta=1,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,reused,seed=4846"></testcase>
<testcase classname="cublas f64" name="4x1x64,zeros,beta=1,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=4848"></testcase>
<testcase classname="cublas f64" name="4x1x64,non-finite,beta=1,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=4849"></testcase>
<testcase classname="cublas f64" name="4x1x64,full-width,alpha=0.70833333333333337,beta=0.70833333333333337,f64-scalars,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,seed=4850"></testcase>
<testcase classname="cublas f64" name="4x1x64,layout=ccr,pad=3:5:4,offset=1:3:3,nan-guards,nan-c,seed=4851"></testcase>
<testcase classname="cublas f64" name="4x0x64,layout=rcr,pad=3:5:4,nan-guards,nan-c,fence-after=abc,seed=4852"></testcase>
<testcase classname="cublas f64" name="4x0x64,layout=rcr,pad=3:5:4,nan-guards,nan-c,fence-before=abc,seed=4853"></testcase>
<testcase classname="cublas f64" name="1x16599x4,full-width,alpha=-1,beta=-2,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,seed=4854"></testcase>
<testcase classname="cublas f64" name="1x16599x4,alpha=-1,beta=-2,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,reused,seed=4854"></testcase>
<testcase classname="cublas f64" name="1x16599x4,zeros,alpha=-1,beta=-2,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4856"></testcase>
<testcase classname="cublas f64" name="1x16599x4,non-finite,alpha=-1,beta=-2,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4857"></testcase>
<testcase classname="cublas f64" name="1x16599x4,full-width,alpha=0.69791666666666663,beta=-0.57291666666666663,f64-scalars,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,seed=4858"></testcase>
<testcase classname="cublas f64" name="1x16599x4,alpha=-1,layout=crc,pad=4:2:6,ld-multiple=8,nan-guards,nan-c,seed=4859"></testcase>
<testcase classname="cublas f64" name="1x64x64,full-width,alpha=2,beta=-2,layout=ccr,pad=6:5:1,nan-guards,nan-c,seed=4860"></testcase>
<testcase classname="cublas f64" name="1x64x64,alpha=2,beta=-2,layout=ccr,pad=6:5:1,nan-guards,nan-c,reused,seed=4860"></testcase>
<testcase classname="cublas f64" name="1x64x64,zeros,alpha=2,beta=-2,layout=ccr,pad=6:5:1,nan-guards,nan-c,fence-after=abc,seed=4862"></testcase>
<testcase classname="cublas f64" name="1x64x64,non-finite,alpha=2,beta=-2,layout=ccr,pad=6:5:1,nan-guards,nan-c,fence-before=abc,seed=4863"></testcase>
<testcase classname="cublas f64" name="1x64x64,full-width,alpha=-0.69791666666666663,beta=0.61458333333333337,f64-scalars,layout=ccr,pad=6:5:1,nan-guards,nan-c,seed=4864"></testcase>
<testcase classname="cublas f64" name="1x64x64,alpha=2,layout=ccr,pad=6:5:1,nan-guards,nan-c,seed=4865"></testcase>
<testcase classname="cublas f64" name="1x3x4,full-width,alpha=-2,beta=1,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,seed=4866"></testcase>
<testcase classname="cublas f64" name="1x3x4,alpha=-2,beta=1,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,reused,seed=4866"></testcase>
<testcase classname="cublas f64" name="1x3x4,zeros,alpha=-2,beta=1,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,fence-after=abc,seed=4868"></testcase>
<testcase classname="cublas f64" name="1x3x4,non-finite,alpha=-2,beta=1,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,fence-before=abc,seed=4869"></testcase>
<testcase classname="cublas f64" name="1x3x4,full-width,alpha=0.64583333333333337,beta=-0.64583333333333337,f64-scalars,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,seed=4870"></testcase>
<testcase classname="cublas f64" name="1x3x4,full-width,alpha=0.55208333333333337,beta=1,f64-scalars,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,seed=4871"></testcase>
<testcase classname="cublas f64" name="1x3x4,alpha=-2,layout=crr,pad=6:2:6,offset=1:1:3,nan-guards,nan-c,seed=4872"></testcase>
<testcase classname="cublas f64" name="1x1x4,full-width,beta=-0.5,layout=rcr,pad=1:1:4,nan-guards,nan-c,seed=4873"></testcase>
<testcase classname="cublas f64" name="1x1x4,beta=-0.5,layout=rcr,pad=1:1:4,nan-guards,nan-c,reused,seed=4873"></testcase>
<testcase classname="cublas f64" name="1x1x4,zeros,beta=-0.5,layout=rcr,pad=1:1:4,nan-guards,nan-c,fence-after=abc,seed=4875"></testcase>
<testcase classname="cublas f64" name="1x1x4,non-finite,beta=-0.5,layout=rcr,pad=1:1:4,nan-guards,nan-c,fence-before=abc,seed=4876"></testcase>
<testcase classname="cublas f64" name="1x1x4,full-width,alpha=0.63541666666666663,beta=0.57291666666666663,f64-scalars,layout=rcr,pad=1:1:4,nan-guards,nan-c,seed=4877"></testcase>
<testcase classname="cublas f64" name="1x1x4,layout=rcr,pad=1:1:4,nan-guards,nan-c,seed=4878"></testcase>
<testcase classname="cublas f64" name="1x0x4,beta=1,layout=crc,pad=6:2:2,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4879"></testcase>
<testcase classname="cublas f64" name="1x0x4,beta=1,layout=crc,pad=6:2:2,offset=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4880"></testcase>
<testcase classname="cublas f64" name="0x16397x4,layout=ccc,pad=6:3:6,offset=3:1:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4881"></testcase>
<testcase classname="cublas f64" name="0x16397x4,layout=ccc,pad=6:3:6,offset=3:1:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4882"></testcase>
<testcase classname="cublas f64" name="0x1024x5,alpha=-0.5,beta=1,layout=rcc,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4883"></testcase>
<testcase classname="cublas f64" name="0x1024x5,alpha=-0.5,beta=1,layout=rcc,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4884"></testcase>
<testcase classname="cublas f64" name="0x107x5,alpha=-2,beta=0.5,layout=crc,nan-guards,nan-c,fence-after=abc,seed=4885"></testcase>
<testcase classname="cublas f64" name="0x107x5,alpha=-2,beta=0.5,layout=crc,nan-guards,nan-c,fence-before=abc,seed=4886"></testcase>
<testcase classname="cublas f64" name="0x64x105,pad=2:3:5,nan-guards,nan-c,fence-after=abc,seed=4887"></testcase>
<testcase classname="cublas f64" name="0x64x105,pad=2:3:5,nan-guards,nan-c,fence-before=abc,seed=4888"></testcase>
<testcase classname="cublas f64" name="0x3x64,alpha=-1,beta=1,layout=crr,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4889"></testcase>
<testcase classname="cublas f64" name="0x3x64,alpha=-1,beta=1,layout=crr,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4890"></testcase>
<testcase classname="cublas f64" name="0x1x4,pad=5:4:4,nan-guards,nan-c,fence-after=abc,seed=4891"></testcase>
<testcase classname="cublas f64" name="0x1x4,pad=5:4:4,nan-guards,nan-c,fence-before=abc,seed=4892"></testcase>
<testcase classname="cublas f64" name="0x0x64,alpha=-0.5,beta=1,pad=5:2:6,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=4893"></testcase>
<testcase classname="cublas f64" name="0x0x64,alpha=-0.5,beta=1,pad=5:2:6,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=4894"></testcase>
<testcase classname="cublas f64" name="16487x4x35,full-width,alpha=-2,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,seed=4895"></testcase>
<testcase classname="cublas f64" name="16487x4x35,alpha=-2,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,reused,seed=4895"></testcase>
<testcase classname="cublas f64" name="16487x4x35,zeros,alpha=-2,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,fence-after=abc,seed=4897"></testcase>
<testcase classname="cublas f64" name="16487x4x35,non-finite,alpha=-2,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,fence-before=abc,seed=4898"></testcase>
<testcase classname="cublas f64" name="16487x4x35,full-width,alpha=0.67708333333333337,beta=-0.57291666666666663,f64-scalars,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,seed=4899"></testcase>
<testcase classname="cublas f64" name="16487x4x35,full-width,alpha=0.63541666666666663,f64-scalars,layout=rcc,pad=4:4:2,offset=1:3:1,nan-guards,nan-c,seed=4900"></testcase>
<testcase classname="cublas f64" name="16429x5x32,full-width,layout=rrc,nan-guards,nan-c,seed=4901"></testcase>
<testcase classname="cublas f64" name="16429x5x32,layout=rrc,nan-guards,nan-c,reused,seed=4901"></testcase>
<testcase classname="cublas f64" name="16429x5x32,zeros,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=4903"></testcase>
<testcase classname="cublas f64" name="16429x5x32,non-finite,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=4904"></testcase>
<testcase classname="cublas f64" name="16429x5x32,full-width,alpha=0.54166666666666663,beta=-0.60416666666666663,f64-scalars,layout=rrc,nan-guards,nan-c,seed=4905"></testcase>
<testcase classname="cublas f64" name="16429x5x32,full-width,alpha=0.63541666666666663,f64-scalars,layout=rrc,nan-guards,nan-c,seed=4906"></testcase>
<testcase classname="cublas f64" name="16471x4x1,full-width,alpha=2,beta=1,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,seed=4907"></testcase>
<testcase classname="cublas f64" name="16471x4x1,alpha=2,beta=1,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,reused,seed=4907"></testcase>
<testcase classname="cublas f64" name="16471x4x1,zeros,alpha=2,beta=1,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4909"></testcase>
<testcase classname="cublas f64" name="16471x4x1,non-finite,alpha=2,beta=1,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4910"></testcase>
<testcase classname="cublas f64" name="16471x4x1,full-width,alpha=0.58333333333333337,beta=-0.54166666666666663,f64-scalars,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,seed=4911"></testcase>
<testcase classname="cublas f64" name="16471x4x1,full-width,alpha=-0.64583333333333337,beta=1,f64-scalars,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,seed=4912"></testcase>
<testcase classname="cublas f64" name="16471x4x1,alpha=2,layout=rcc,pad=4:6:4,ld-multiple=8,nan-guards,nan-c,seed=4913"></testcase>
<testcase classname="cublas f64" name="16591x3x0,full-width,alpha=0.5,beta=-2,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,seed=4914"></testcase>
<testcase classname="cublas f64" name="16591x3x0,alpha=0.5,beta=-2,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4915"></testcase>
<testcase classname="cublas f64" name="16591x3x0,non-finite,alpha=0.5,beta=-2,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4916"></testcase>
<testcase classname="cublas f64" name="16591x3x0,full-width,alpha=0.5,beta=-0.69791666666666663,f64-scalars,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,seed=4917"></testcase>
<testcase classname="cublas f64" name="16591x3x0,alpha=0.5,layout=crc,pad=6:6:4,offset=3:3:3,ld-multiple=8,nan-guards,nan-c,seed=4918"></testcase>
<testcase classname="cublas f64" name="256x7x16461,full-width,alpha=0.5,beta=1,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,seed=4919"></testcase>
<testcase classname="cublas f64" name="256x7x16461,alpha=0.5,beta=1,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,reused,seed=4919"></testcase>
<testcase classname="cublas f64" name="256x7x16461,zeros,alpha=0.5,beta=1,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4921"></testcase>
<testcase classname="cublas f64" name="256x7x16461,non-finite,alpha=0.5,beta=1,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4922"></testcase>
<testcase classname="cublas f64" name="256x7x16461,full-width,alpha=0.69791666666666663,beta=-0.66666666666666663,f64-scalars,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,seed=4923"></testcase>
<testcase classname="cublas f64" name="256x7x16461,full-width,alpha=-0.66666666666666663,beta=1,f64-scalars,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,seed=4924"></testcase>
<testcase classname="cublas f64" name="256x7x16461,alpha=0.5,layout=ccc,pad=3:6:1,ld-multiple=8,nan-guards,nan-c,seed=4925"></testcase>
<testcase classname="cublas f64" name="1024x64x71,full-width,beta=-2,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,seed=4926"></testcase>
<testcase classname="cublas f64" name="1024x64x71,beta=-2,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,reused,seed=4926"></testcase>
<testcase classname="cublas f64" name="1024x64x71,zeros,beta=-2,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4928"></testcase>
<testcase classname="cublas f64" name="1024x64x71,non-finite,beta=-2,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4929"></testcase>
<testcase classname="cublas f64" name="1024x64x71,full-width,alpha=-0.72916666666666663,beta=0.70833333333333337,f64-scalars,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,seed=4930"></testcase>
<testcase classname="cublas f64" name="1024x64x71,layout=rcr,pad=4:2:5,ld-multiple=8,nan-guards,nan-c,seed=4931"></testcase>
<testcase classname="cublas f64" name="1024x4x64,full-width,alpha=2,beta=-0.5,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,seed=4932"></testcase>
<testcase classname="cublas f64" name="1024x4x64,alpha=2,beta=-0.5,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,reused,seed=4932"></testcase>
<testcase classname="cublas f64" name="1024x4x64,zeros,alpha=2,beta=-0.5,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=4934"></testcase>
<testcase classname="cublas f64" name="1024x4x64,non-finite,alpha=2,beta=-0.5,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=4935"></testcase>
<testcase classname="cublas f64" name="1024x4x64,full-width,alpha=0.58333333333333337,beta=-0.52083333333333337,f64-scalars,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,seed=4936"></testcase>
<testcase classname="cublas f64" name="1024x4x64,alpha=2,pad=1:3:5,offset=3:3:3,nan-guards,nan-c,seed=4937"></testcase>
<testcase classname="cublas f64" name="33x5x16563,full-width,layout=crr,pad=2:4:4,nan-guards,nan-c,seed=4938"></testcase>
<testcase classname="cublas f64" name="33x5x16563,layout=crr,pad=2:4:4,nan-guards,nan-c,reused,seed=4938"></testcase>
<testcase classname="cublas f64" name="33x5x16563,zeros,layout=crr,pad=2:4:4,nan-guards,nan-c,fence-after=abc,seed=4940"></testcase>
<testcase classname="cublas f64" name="33x5x16563,non-finite,layout=crr,pad=2:4:4,nan-guards,nan-c,fence-before=abc,seed=4941"></testcase>
<testcase classname="cublas f64" name="33x5x16563,full-width,alpha=0.58333333333333337,beta=0.73958333333333337,f64-scalars,layout=crr,pad=2:4:4,nan-guards,nan-c,seed=4942"></testcase>
<testcase classname="cublas f64" name="33x5x16563,full-width,alpha=-0.66666666666666663,f64-scalars,layout=crr,pad=2:4:4,nan-guards,nan-c,seed=4943"></testcase>
<testcase classname="cublas f64" name="33x5x16563,full-width,beta=-0.70833333333333337,f64-scalars,layout=crr,pad=2:4:4,nan-guards,nan-c,seed=4944"></testcase>
<testcase classname="cublas f64" name="73x3x1024,full-width,alpha=-0.5,beta=-0.5,layout=ccc,nan-guards,nan-c,seed=4945"></testcase>
<testcase classname="cublas f64" name="73x3x1024,alpha=-0.5,beta=-0.5,layout=ccc,nan-guards,nan-c,reused,seed=4945"></testcase>
<testcase classname="cublas f64" name="73x3x1024,zeros,alpha=-0.5,beta=-0.5,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=4947"></testcase>
<testcase classname="cublas f64" name="73x3x1024,non-finite,alpha=-0.5,beta=-0.5,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=4948"></testcase>
<testcase classname="cublas f64" name="73x3x1024,full-width,alpha=-0.72916666666666663,beta=-0.52083333333333337,f64-scalars,layout=ccc,nan-guards,nan-c,seed=4949"></testcase>
<testcase classname="cublas f64" name="73x3x1024,alpha=-0.5,layout=ccc,nan-guards,nan-c,seed=4950"></testcase>
<testcase classname="cublas f64" name="32x4x16609,full-width,alpha=-0.5,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,seed=4951"></testcase>
<testcase classname="cublas f64" name="32x4x16609,alpha=-0.5,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,reused,seed=4951"></testcase>
<testcase classname="cublas f64" name="32x4x16609,zeros,alpha=-0.5,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4953"></testcase>
<testcase classname="cublas f64" name="32x4x16609,non-finite,alpha=-0.5,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4954"></testcase>
<testcase classname="cublas f64" name="32x4x16609,full-width,alpha=0.73958333333333337,beta=0.70833333333333337,f64-scalars,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,seed=4955"></testcase>
<testcase classname="cublas f64" name="32x4x16609,full-width,alpha=0.60416666666666663,f64-scalars,layout=rcr,pad=4:6:3,ld-multiple=8,nan-guards,nan-c,seed=4956"></testcase>
<testcase classname="cublas f64" name="64x3x1024,full-width,beta=-0.5,layout=ccr,pad=1:1:2,nan-guards,nan-c,seed=4957"></testcase>
<testcase classname="cublas f64" name="64x3x1024,beta=-0.5,layout=ccr,pad=1:1:2,nan-guards,nan-c,reused,seed=4957"></testcase>
<testcase classname="cublas f64" name="64x3x1024,zeros,beta=-0.5,layout=ccr,pad=1:1:2,nan-guards,nan-c,fence-after=abc,seed=4959"></testcase>
<testcase classname="cublas f64" name="64x3x1024,non-finite,beta=-0.5,layout=ccr,pad=1:1:2,nan-guards,nan-c,fence-before=abc,seed=4960"></testcase>
<testcase classname="cublas f64" name="64x3x1024,full-width,alpha=-0.57291666666666663,beta=-0.55208333333333337,f64-scalars,layout=ccr,pad=1:1:2,nan-guards,nan-c,seed=4961"></testcase>
<testcase classname="cublas f64" name="64x3x1024,layout=ccr,pad=1:1:2,nan-guards,nan-c,seed=4962"></testcase>
<testcase classname="cublas f64" name="64x64x1,full-width,alpha=0.5,beta=-0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,seed=4963"></testcase>
<testcase classname="cublas f64" name="64x64x1,alpha=0.5,beta=-0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,reused,seed=4963"></testcase>
<testcase classname="cublas f64" name="64x64x1,zeros,alpha=0.5,beta=-0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,fence-after=abc,seed=4965"></testcase>
<testcase classname="cublas f64" name="64x64x1,non-finite,alpha=0.5,beta=-0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,fence-before=abc,seed=4966"></testcase>
<testcase classname="cublas f64" name="64x64x1,full-width,alpha=0.72916666666666663,beta=0.58333333333333337,f64-scalars,layout=ccc,pad=1:6:5,nan-guards,nan-c,seed=4967"></testcase>
<testcase classname="cublas f64" name="64x64x1,alpha=0.5,layout=ccc,pad=1:6:5,nan-guards,nan-c,seed=4968"></testcase>
<testcase classname="cublas f64" name="64x3x0,full-width,alpha=-0.5,beta=-0.5,layout=rcc,pad=2:4:3,nan-guards,nan-c,seed=4969"></testcase>
<testcase classname="cublas f64" name="64x3x0,alpha=-0.5,beta=-0.5,layout=rcc,pad=2:4:3,nan-guards,nan-c,fence-after=abc,seed=4970"></testcase>
<testcase classname="cublas f64" name="64x3x0,non-finite,alpha=-0.5,beta=-0.5,layout=rcc,pad=2:4:3,nan-guards,nan-c,fence-before=abc,seed=4971"></testcase>
<testcase classname="cublas f64" name="64x3x0,full-width,alpha=-0.5,beta=0.66666666666666663,f64-scalars,layout=rcc,pad=2:4:3,nan-guards,nan-c,seed=4972"></testcase>
<testcase classname="cublas f64" name="64x3x0,alpha=-0.5,layout=rcc,pad=2:4:3,nan-guards,nan-c,seed=4973"></testcase>
<testcase classname="cublas f64" name="4x5x16603,full-width,beta=-1,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,seed=4974"></testcase>
<testcase classname="cublas f64" name="4x5x16603,beta=-1,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,reused,seed=4974"></testcase>
<testcase classname="cublas f64" name="4x5x16603,zeros,beta=-1,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=4976"></testcase>
<testcase classname="cublas f64" name="4x5x16603,non-finite,beta=-1,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,fence-before=abc,seed=4977"></testcase>
<testcase classname="cublas f64" name="4x5x16603,full-width,alpha=-0.51041666666666663,beta=0.61458333333333337,f64-scalars,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,seed=4978"></testcase>
<testcase classname="cublas f64" name="4x5x16603,layout=rcc,pad=2:2:1,offset=1:1:1,nan-guards,nan-c,seed=4979"></testcase>
<testcase classname="cublas f64" name="3x6x64,full-width,alpha=2,layout=rcr,nan-guards,nan-c,seed=4980"></testcase>
<testcase classname="cublas f64" name="3x6x64,alpha=2,layout=rcr,nan-guards,nan-c,reused,seed=4980"></testcase>
<testcase classname="cublas f64" name="3x6x64,zeros,alpha=2,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=4982"></testcase>
<testcase classname="cublas f64" name="3x6x64,non-finite,alpha=2,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=4983"></testcase>
<testcase classname="cublas f64" name="3x6x64,full-width,alpha=-0.72916666666666663,beta=0.61458333333333337,f64-scalars,layout=rcr,nan-guards,nan-c,seed=4984"></testcase>
<testcase classname="cublas f64" name="3x4x1,full-width,beta=-2,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,seed=4985"></testcase>
<testcase classname="cublas f64" name="3x4x1,beta=-2,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,reused,seed=4985"></testcase>
<testcase classname="cublas f64" name="3x4x1,zeros,beta=-2,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=4987"></testcase>
<testcase classname="cublas f64" name="3x4x1,non-finite,beta=-2,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=4988"></testcase>
<testcase classname="cublas f64" name="3x4x1,full-width,alpha=-0.69791666666666663,beta=0.73958333333333337,f64-scalars,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,seed=4989"></testcase>
<testcase classname="cublas f64" name="3x4x1,layout=ccr,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,seed=4990"></testcase>
<testcase classname="cublas f64" name="5x3x0,full-width,alpha=2,beta=2,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,seed=4991"></testcase>
<testcase classname="cublas f64" name="5x3x0,alpha=2,beta=2,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=4992"></testcase>
<testcase classname="cublas f64" name="5x3x0,non-finite,alpha=2,beta=2,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=4993"></testcase>
<testcase classname="cublas f64" name="5x3x0,full-width,alpha=2,beta=-0.69791666666666663,f64-scalars,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,seed=4994"></testcase>
<testcase classname="cublas f64" name="5x3x0,alpha=2,layout=ccc,pad=6:2:2,ld-multiple=8,nan-guards,nan-c,seed=4995"></testcase>
<testcase classname="cublas f64" name="1x3x16455,full-width,beta=1,layout=rrc,nan-guards,nan-c,seed=4996"></testcase>
<testcase classname="cublas f64" name="1x3x16455,beta=1,layout=rrc,nan-guards,nan-c,reused,seed=4996"></testcase>
<testcase classname="cublas f64" name="1x3x16455,zeros,beta=1,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=4998"></testcase>
<testcase classname="cublas f64" name="1x3x16455,non-finite,beta=1,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=4999"></testcase>
<testcase classname="cublas f64" name="1x3x16455,full-width,alpha=0.66666666666666663,beta=-0.72916666666666663,f64-scalars,layout=rrc,nan-guards,nan-c,seed=5000"></testcase>
<testcase classname="cublas f64" name="1x3x16455,layout=rrc,nan-guards,nan-c,seed=5001"></testcase>
<testcase classname="cublas f64" name="1x3x1,full-width,alpha=2,beta=1,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,seed=5002"></testcase>
<testcase classname="cublas f64" name="1x3x1,alpha=2,beta=1,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,reused,seed=5002"></testcase>
<testcase classname="cublas f64" name="1x3x1,zeros,alpha=2,beta=1,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=5004"></testcase>
<testcase classname="cublas f64" name="1x3x1,non-finite,alpha=2,beta=1,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=5005"></testcase>
<testcase classname="cublas f64" name="1x3x1,full-width,alpha=-0.63541666666666663,beta=0.52083333333333337,f64-scalars,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,seed=5006"></testcase>
<testcase classname="cublas f64" name="1x3x1,alpha=2,layout=rrc,pad=4:6:2,offset=1:3:3,nan-guards,nan-c,seed=5007"></testcase>
<testcase classname="cublas f64" name="1x3x0,full-width,alpha=-2,beta=2,layout=crc,nan-guards,nan-c,seed=5008"></testcase>
<testcase classname="cublas f64" name="1x3x0,alpha=-2,beta=2,layout=crc,nan-guards,nan-c,fence-after=abc,seed=5009"></testcase>
<testcase classname="cublas f64" name="1x3x0,non-finite,alpha=-2,beta=2,layout=crc,nan-guards,nan-c,fence-before=abc,seed=5010"></testcase>
<testcase classname="cublas f64" name="1x3x0,full-width,alpha=-2,beta=-0.58333333333333337,f64-scalars,layout=crc,nan-guards,nan-c,seed=5011"></testcase>
<testcase classname="cublas f64" name="1x3x0,alpha=-2,layout=crc,nan-guards,nan-c,seed=5012"></testcase>
<testcase classname="cublas f64" name="0x3x16509,layout=rrc,pad=6:6:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5013"></testcase>
<testcase classname="cublas f64" name="0x3x16509,layout=rrc,pad=6:6:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5014"></testcase>
<testcase classname="cublas f64" name="0x5x1024,alpha=-2,layout=ccr,pad=2:1:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5015"></testcase>
<testcase classname="cublas f64" name="0x5x1024,alpha=-2,layout=ccr,pad=2:1:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5016"></testcase>
<testcase classname="cublas f64" name="0x3x1,alpha=2,beta=-0.5,layout=crc,pad=2:4:6,offset=1:1:3,nan-guards,nan-c,fence-after=abc,seed=5017"></testcase>
<testcase classname="cublas f64" name="0x3x1,alpha=2,beta=-0.5,layout=crc,pad=2:4:6,offset=1:1:3,nan-guards,nan-c,fence-before=abc,seed=5018"></testcase>
<testcase classname="cublas f64" name="0x16405x0,beta=-2,layout=ccc,pad=6:6:2,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=5019"></testcase>
<testcase classname="cublas f64" name="0x16405x0,beta=-2,layout=ccc,pad=6:6:2,offset=1:1:1,nan-guards,nan-c,fence-before=abc,seed=5020"></testcase>
<testcase classname="cublas f64" name="6x16517x47,full-width,alpha=-1,beta=1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,seed=5021"></testcase>
<testcase classname="cublas f64" name="6x16517x47,alpha=-1,beta=1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,reused,seed=5021"></testcase>
<testcase classname="cublas f64" name="6x16517x47,zeros,alpha=-1,beta=1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5023"></testcase>
<testcase classname="cublas f64" name="6x16517x47,non-finite,alpha=-1,beta=1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=5024"></testcase>
<testcase classname="cublas f64" name="6x16517x47,full-width,alpha=-0.52083333333333337,beta=-0.69791666666666663,f64-scalars,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,seed=5025"></testcase>
<testcase classname="cublas f64" name="6x16517x47,alpha=-1,layout=ccc,pad=1:2:3,offset=3:3:3,nan-guards,nan-c,seed=5026"></testcase>
<testcase classname="cublas f64" name="4x16395x32,full-width,alpha=-0.5,beta=-2,layout=crc,pad=3:2:3,nan-guards,nan-c,seed=5027"></testcase>
<testcase classname="cublas f64" name="4x16395x32,alpha=-0.5,beta=-2,layout=crc,pad=3:2:3,nan-guards,nan-c,reused,seed=5027"></testcase>
<testcase classname="cublas f64" name="4x16395x32,zeros,alpha=-0.5,beta=-2,layout=crc,pad=3:2:3,nan-guards,nan-c,fence-after=abc,seed=5029"></testcase>
<testcase classname="cublas f64" name="4x16395x32,non-finite,alpha=-0.5,beta=-2,layout=crc,pad=3:2:3,nan-guards,nan-c,fence-before=abc,seed=5030"></testcase>
<testcase classname="cublas f64" name="4x16395x32,full-width,alpha=-0.58333333333333337,beta=0.52083333333333337,f64-scalars,layout=crc,pad=3:2:3,nan-guards,nan-c,seed=5031"></testcase>
<testcase classname="cublas f64" name="4x16395x32,alpha=-0.5,layout=crc,pad=3:2:3,nan-guards,nan-c,seed=5032"></testcase>
<testcase classname="cublas f64" name="3x16425x1,full-width,alpha=0.5,beta=1,layout=rrc,nan-guards,nan-c,seed=5033"></testcase>
<testcase classname="cublas f64" name="3x16425x1,alpha=0.5,beta=1,layout=rrc,nan-guards,nan-c,reused,seed=5033"></testcase>
<testcase classname="cublas f64" name="3x16425x1,zeros,alpha=0.5,beta=1,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=5035"></testcase>
<testcase classname="cublas f64" name="3x16425x1,non-finite,alpha=0.5,beta=1,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=5036"></testcase>
<testcase classname="cublas f64" name="3x16425x1,full-width,alpha=-0.51041666666666663,beta=-0.69791666666666663,f64-scalars,layout=rrc,nan-guards,nan-c,seed=5037"></testcase>
<testcase classname="cublas f64" name="3x16425x1,alpha=0.5,layout=rrc,nan-guards,nan-c,seed=5038"></testcase>
<testcase classname="cublas f64" name="3x16423x0,full-width,alpha=-0.5,beta=-1,layout=ccr,nan-guards,nan-c,seed=5039"></testcase>
<testcase classname="cublas f64" name="3x16423x0,alpha=-0.5,beta=-1,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5040"></testcase>
<testcase classname="cublas f64" name="3x16423x0,non-finite,alpha=-0.5,beta=-1,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5041"></testcase>
<testcase classname="cublas f64" name="3x16423x0,full-width,alpha=-0.5,beta=0.55208333333333337,f64-scalars,layout=ccr,nan-guards,nan-c,seed=5042"></testcase>
<testcase classname="cublas f64" name="3x16423x0,alpha=-0.5,layout=ccr,nan-guards,nan-c,seed=5043"></testcase>
<testcase classname="cublas f64" name="7x256x16513,full-width,beta=1,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,seed=5044"></testcase>
<testcase classname="cublas f64" name="7x256x16513,beta=1,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5044"></testcase>
<testcase classname="cublas f64" name="7x256x16513,zeros,beta=1,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5046"></testcase>
<testcase classname="cublas f64" name="7x256x16513,non-finite,beta=1,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5047"></testcase>
<testcase classname="cublas f64" name="7x256x16513,full-width,alpha=0.54166666666666663,beta=-0.73958333333333337,f64-scalars,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,seed=5048"></testcase>
<testcase classname="cublas f64" name="7x256x16513,layout=rrc,pad=6:1:6,offset=3:3:1,ld-multiple=8,nan-guards,nan-c,seed=5049"></testcase>
<testcase classname="cublas f64" name="3x1024x105,full-width,alpha=-0.5,beta=1,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,seed=5050"></testcase>
<testcase classname="cublas f64" name="3x1024x105,alpha=-0.5,beta=1,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5050"></testcase>
<testcase classname="cublas f64" name="3x1024x105,zeros,alpha=-0.5,beta=1,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5052"></testcase>
<testcase classname="cublas f64" name="3x1024x105,non-finite,alpha=-0.5,beta=1,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5053"></testcase>
<testcase classname="cublas f64" name="3x1024x105,full-width,alpha=0.70833333333333337,beta=-0.55208333333333337,f64-scalars,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,seed=5054"></testcase>
<testcase classname="cublas f64" name="3x1024x105,alpha=-0.5,layout=crr,pad=6:3:1,ld-multiple=8,nan-guards,nan-c,seed=5055"></testcase>
<testcase classname="cublas f64" name="3x35x16551,full-width,beta=1,layout=ccr,nan-guards,nan-c,seed=5056"></testcase>
<testcase classname="cublas f64" name="3x35x16551,beta=1,layout=ccr,nan-guards,nan-c,reused,seed=5056"></testcase>
<testcase classname="cublas f64" name="3x35x16551,zeros,beta=1,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5058"></testcase>
<testcase classname="cublas f64" name="3x35x16551,non-finite,beta=1,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5059"></testcase>
<testcase classname="cublas f64" name="3x35x16551,full-width,alpha=-0.54166666666666663,beta=0.67708333333333337,f64-scalars,layout=ccr,nan-guards,nan-c,seed=5060"></testcase>
<testcase classname="cublas f64" name="3x35x16551,layout=ccr,nan-guards,nan-c,seed=5061"></testcase>
<testcase classname="cublas f64" name="4x71x1024,full-width,alpha=0.5,beta=-1,layout=rcr,nan-guards,nan-c,seed=5062"></testcase>
<testcase classname="cublas f64" name="4x71x1024,alpha=0.5,beta=-1,layout=rcr,nan-guards,nan-c,reused,seed=5062"></testcase>
<testcase classname="cublas f64" name="4x71x1024,zeros,alpha=0.5,beta=-1,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5064"></testcase>
<testcase classname="cublas f64" name="4x71x1024,non-finite,alpha=0.5,beta=-1,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5065"></testcase>
<testcase classname="cublas f64" name="4x71x1024,full-width,alpha=-0.66666666666666663,beta=-0.67708333333333337,f64-scalars,layout=rcr,nan-guards,nan-c,seed=5066"></testcase>
<testcase classname="cublas f64" name="4x71x1024,alpha=0.5,layout=rcr,nan-guards,nan-c,seed=5067"></testcase>
<testcase classname="cublas f64" name="3x32x16501,full-width,beta=1,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,seed=5068"></testcase>
<testcase classname="cublas f64" name="3x32x16501,beta=1,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,reused,seed=5068"></testcase>
<testcase classname="cublas f64" name="3x32x16501,zeros,beta=1,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5070"></testcase>
<testcase classname="cublas f64" name="3x32x16501,non-finite,beta=1,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5071"></testcase>
<testcase classname="cublas f64" name="3x32x16501,full-width,alpha=0.61458333333333337,beta=0.64583333333333337,f64-scalars,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,seed=5072"></testcase>
<testcase classname="cublas f64" name="3x32x16501,layout=rrc,pad=4:3:2,ld-multiple=8,nan-guards,nan-c,seed=5073"></testcase>
<testcase classname="cublas f64" name="6x64x0,full-width,alpha=-1,beta=2,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,seed=5074"></testcase>
<testcase classname="cublas f64" name="6x64x0,alpha=-1,beta=2,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5075"></testcase>
<testcase classname="cublas f64" name="6x64x0,non-finite,alpha=-1,beta=2,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5076"></testcase>
<testcase classname="cublas f64" name="6x64x0,full-width,alpha=-1,beta=-0.54166666666666663,f64-scalars,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,seed=5077"></testcase>
<testcase classname="cublas f64" name="6x64x0,alpha=-1,layout=crr,pad=5:3:1,ld-multiple=8,nan-guards,nan-c,seed=5078"></testcase>
<testcase classname="cublas f64" name="3x1x16467,full-width,beta=2,layout=ccc,nan-guards,nan-c,seed=5079"></testcase>
<testcase classname="cublas f64" name="3x1x16467,beta=2,layout=ccc,nan-guards,nan-c,reused,seed=5079"></testcase>
<testcase classname="cublas f64" name="3x1x16467,zeros,beta=2,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=5081"></testcase>
<testcase classname="cublas f64" name="3x1x16467,non-finite,beta=2,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=5082"></testcase>
<testcase classname="cublas f64" name="3x1x16467,full-width,alpha=0.57291666666666663,beta=-0.57291666666666663,f64-scalars,layout=ccc,nan-guards,nan-c,seed=5083"></testcase>
<testcase classname="cublas f64" name="3x1x16467,layout=ccc,nan-guards,nan-c,seed=5084"></testcase>
<testcase classname="cublas f64" name="3x1x1,full-width,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,seed=5085"></testcase>
<testcase classname="cublas f64" name="3x1x1,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,reused,seed=5085"></testcase>
<testcase classname="cublas f64" name="3x1x1,zeros,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5087"></testcase>
<testcase classname="cublas f64" name="3x1x1,non-finite,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5088"></testcase>
<testcase classname="cublas f64" name="3x1x1,full-width,alpha=0.66666666666666663,beta=0.61458333333333337,f64-scalars,layout=crr,pad=2:2:6,offset=3:3:1,nan-guards,nan-c,seed=5089"></testcase>
<testcase classname="cublas f64" name="4x1x0,full-width,alpha=0.5,beta=-0.5,layout=rcr,nan-guards,nan-c,seed=5090"></testcase>
<testcase classname="cublas f64" name="4x1x0,alpha=0.5,beta=-0.5,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5091"></testcase>
<testcase classname="cublas f64" name="4x1x0,non-finite,alpha=0.5,beta=-0.5,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5092"></testcase>
<testcase classname="cublas f64" name="4x1x0,full-width,alpha=0.5,beta=0.63541666666666663,f64-scalars,layout=rcr,nan-guards,nan-c,seed=5093"></testcase>
<testcase classname="cublas f64" name="4x1x0,alpha=0.5,layout=rcr,nan-guards,nan-c,seed=5094"></testcase>
<testcase classname="cublas f64" name="3x0x16495,alpha=2,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=5095"></testcase>
<testcase classname="cublas f64" name="3x0x16495,alpha=2,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=5096"></testcase>
<testcase classname="cublas f64" name="4x0x1024,beta=-2,layout=crr,pad=5:2:6,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=5097"></testcase>
<testcase classname="cublas f64" name="4x0x1024,beta=-2,layout=crr,pad=5:2:6,offset=1:1:1,nan-guards,nan-c,fence-before=abc,seed=5098"></testcase>
<testcase classname="cublas f64" name="4x0x1,beta=1,layout=ccr,pad=3:2:6,nan-guards,nan-c,fence-after=abc,seed=5099"></testcase>
<testcase classname="cublas f64" name="4x0x1,beta=1,layout=ccr,pad=3:2:6,nan-guards,nan-c,fence-before=abc,seed=5100"></testcase>
<testcase classname="cublas f64" name="16489x0x0,alpha=0.5,beta=0.5,layout=rcr,pad=4:6:2,offset=1:3:1,nan-guards,nan-c,fence-after=abc,seed=5101"></testcase>
<testcase classname="cublas f64" name="16489x0x0,alpha=0.5,beta=0.5,layout=rcr,pad=4:6:2,offset=1:3:1,nan-guards,nan-c,fence-before=abc,seed=5102"></testcase>
<testcase classname="cublas f64" name="16571x4x4,full-width,alpha=-0.5,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,seed=5103"></testcase>
<testcase classname="cublas f64" name="16571x4x4,alpha=-0.5,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,reused,seed=5103"></testcase>
<testcase classname="cublas f64" name="16571x4x4,zeros,alpha=-0.5,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5105"></testcase>
<testcase classname="cublas f64" name="16571x4x4,non-finite,alpha=-0.5,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5106"></testcase>
<testcase classname="cublas f64" name="16571x4x4,full-width,alpha=-0.60416666666666663,beta=-0.52083333333333337,f64-scalars,layout=ccc,pad=6:1:6,offset=3:3:1,nan-guards,nan-c,seed=5107"></testcase>
<testcase classname="cublas f64" name="16571x3x4,full-width,alpha=-1,beta=-0.5,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5108"></testcase>
<testcase classname="cublas f64" name="16571x3x4,alpha=-1,beta=-0.5,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,reused,seed=5108"></testcase>
<testcase classname="cublas f64" name="16571x3x4,zeros,alpha=-1,beta=-0.5,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5110"></testcase>
<testcase classname="cublas f64" name="16571x3x4,non-finite,alpha=-1,beta=-0.5,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5111"></testcase>
<testcase classname="cublas f64" name="16571x3x4,full-width,alpha=-0.69791666666666663,beta=-0.51041666666666663,f64-scalars,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5112"></testcase>
<testcase classname="cublas f64" name="16571x3x4,alpha=-1,layout=crr,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5113"></testcase>
<testcase classname="cublas f64" name="1024x123x4,full-width,beta=2,layout=crc,pad=3:2:5,nan-guards,nan-c,seed=5114"></testcase>
<testcase classname="cublas f64" name="1024x123x4,beta=2,layout=crc,pad=3:2:5,nan-guards,nan-c,reused,seed=5114"></testcase>
<testcase classname="cublas f64" name="1024x123x4,zeros,beta=2,layout=crc,pad=3:2:5,nan-guards,nan-c,fence-after=abc,seed=5116"></testcase>
<testcase classname="cublas f64" name="1024x123x4,non-finite,beta=2,layout=crc,pad=3:2:5,nan-guards,nan-c,fence-before=abc,seed=5117"></testcase>
<testcase classname="cublas f64" name="1024x123x4,full-width,alpha=-0.64583333333333337,beta=-0.58333333333333337,f64-scalars,layout=crc,pad=3:2:5,nan-guards,nan-c,seed=5118"></testcase>
<testcase classname="cublas f64" name="1024x123x4,layout=crc,pad=3:2:5,nan-guards,nan-c,seed=5119"></testcase>
<testcase classname="cublas f64" name="1024x89x7,full-width,beta=1,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,seed=5120"></testcase>
<testcase classname="cublas f64" name="1024x89x7,beta=1,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,reused,seed=5120"></testcase>
<testcase classname="cublas f64" name="1024x89x7,zeros,beta=1,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,fence-after=abc,seed=5122"></testcase>
<testcase classname="cublas f64" name="1024x89x7,non-finite,beta=1,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,fence-before=abc,seed=5123"></testcase>
<testcase classname="cublas f64" name="1024x89x7,full-width,alpha=-0.60416666666666663,beta=0.55208333333333337,f64-scalars,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,seed=5124"></testcase>
<testcase classname="cublas f64" name="1024x89x7,layout=rrc,pad=4:6:3,offset=3:1:1,nan-guards,nan-c,seed=5125"></testcase>
<testcase classname="cublas f64" name="1024x3x4,full-width,alpha=0.5,layout=ccr,nan-guards,nan-c,seed=5126"></testcase>
<testcase classname="cublas f64" name="1024x3x4,alpha=0.5,layout=ccr,nan-guards,nan-c,reused,seed=5126"></testcase>
<testcase classname="cublas f64" name="1024x3x4,zeros,alpha=0.5,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5128"></testcase>
<testcase classname="cublas f64" name="1024x3x4,non-finite,alpha=0.5,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5129"></testcase>
<testcase classname="cublas f64" name="1024x3x4,full-width,alpha=-0.51041666666666663,beta=0.58333333333333337,f64-scalars,layout=ccr,nan-guards,nan-c,seed=5130"></testcase>
<testcase classname="cublas f64" name="87x3x1024,full-width,beta=2,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,seed=5131"></testcase>
<testcase classname="cublas f64" name="87x3x1024,beta=2,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,reused,seed=5131"></testcase>
<testcase classname="cublas f64" name="87x3x1024,zeros,beta=2,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5133"></testcase>
<testcase classname="cublas f64" name="87x3x1024,non-finite,beta=2,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=5134"></testcase>
<testcase classname="cublas f64" name="87x3x1024,full-width,alpha=0.61458333333333337,beta=0.58333333333333337,f64-scalars,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,seed=5135"></testcase>
<testcase classname="cublas f64" name="87x3x1024,layout=rcc,pad=5:5:6,offset=3:3:3,nan-guards,nan-c,seed=5136"></testcase>
<testcase classname="cublas f64" name="73x5x4,full-width,beta=2,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,seed=5137"></testcase>
<testcase classname="cublas f64" name="73x5x4,beta=2,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,reused,seed=5137"></testcase>
<testcase classname="cublas f64" name="73x5x4,zeros,beta=2,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,fence-after=abc,seed=5139"></testcase>
<testcase classname="cublas f64" name="73x5x4,non-finite,beta=2,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,fence-before=abc,seed=5140"></testcase>
<testcase classname="cublas f64" name="73x5x4,full-width,alpha=0.63541666666666663,beta=0.61458333333333337,f64-scalars,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,seed=5141"></testcase>
<testcase classname="cublas f64" name="73x5x4,layout=crc,pad=6:2:4,offset=3:1:3,nan-guards,nan-c,seed=5142"></testcase>
<testcase classname="cublas f64" name="107x7x64,full-width,alpha=2,beta=-2,layout=ccr,pad=6:3:6,nan-guards,nan-c,seed=5143"></testcase>
<testcase classname="cublas f64" name="107x7x64,alpha=2,beta=-2,layout=ccr,pad=6:3:6,nan-guards,nan-c,reused,seed=5143"></testcase>
<testcase classname="cublas f64" name="107x7x64,zeros,alpha=2,beta=-2,layout=ccr,pad=6:3:6,nan-guards,nan-c,fence-after=abc,seed=5145"></testcase>
<testcase classname="cublas f64" name="107x7x64,non-finite,alpha=2,beta=-2,layout=ccr,pad=6:3:6,nan-guards,nan-c,fence-before=abc,seed=5146"></testcase>
<testcase classname="cublas f64" name="107x7x64,full-width,alpha=0.72916666666666663,beta=0.72916666666666663,f64-scalars,layout=ccr,pad=6:3:6,nan-guards,nan-c,seed=5147"></testcase>
<testcase classname="cublas f64" name="107x7x64,alpha=2,layout=ccr,pad=6:3:6,nan-guards,nan-c,seed=5148"></testcase>
<testcase classname="cublas f64" name="64x87x93,full-width,alpha=2,beta=0.5,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,seed=5149"></testcase>
<testcase classname="cublas f64" name="64x87x93,alpha=2,beta=0.5,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,reused,seed=5149"></testcase>
<testcase classname="cublas f64" name="64x87x93,zeros,alpha=2,beta=0.5,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5151"></testcase>
<testcase classname="cublas f64" name="64x87x93,non-finite,alpha=2,beta=0.5,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5152"></testcase>
<testcase classname="cublas f64" name="64x87x93,full-width,alpha=0.51041666666666663,beta=-0.60416666666666663,f64-scalars,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,seed=5153"></testcase>
<testcase classname="cublas f64" name="64x87x93,alpha=2,layout=rrc,pad=6:6:3,ld-multiple=8,nan-guards,nan-c,seed=5154"></testcase>
<testcase classname="cublas f64" name="1x3x5,full-width,alpha=0.5,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,seed=5155"></testcase>
<testcase classname="cublas f64" name="1x3x5,alpha=0.5,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,reused,seed=5155"></testcase>
<testcase classname="cublas f64" name="1x3x5,zeros,alpha=0.5,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,fence-after=abc,seed=5157"></testcase>
<testcase classname="cublas f64" name="1x3x5,non-finite,alpha=0.5,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,fence-before=abc,seed=5158"></testcase>
<testcase classname="cublas f64" name="1x3x5,full-width,alpha=-0.70833333333333337,beta=0.64583333333333337,f64-scalars,layout=ccc,pad=6:4:4,offset=3:1:3,nan-guards,nan-c,seed=5159"></testcase>
<testcase classname="cublas f64" name="1x3x4,full-width,alpha=2,beta=1,layout=rcc,pad=3:1:4,nan-guards,nan-c,seed=5160"></testcase>
<testcase classname="cublas f64" name="1x3x4,alpha=2,beta=1,layout=rcc,pad=3:1:4,nan-guards,nan-c,reused,seed=5160"></testcase>
<testcase classname="cublas f64" name="1x3x4,zeros,alpha=2,beta=1,layout=rcc,pad=3:1:4,nan-guards,nan-c,fence-after=abc,seed=5162"></testcase>
<testcase classname="cublas f64" name="1x3x4,non-finite,alpha=2,beta=1,layout=rcc,pad=3:1:4,nan-guards,nan-c,fence-before=abc,seed=5163"></testcase>
<testcase classname="cublas f64" name="1x3x4,full-width,alpha=0.58333333333333337,beta=-0.73958333333333337,f64-scalars,layout=rcc,pad=3:1:4,nan-guards,nan-c,seed=5164"></testcase>
<testcase classname="cublas f64" name="1x3x4,alpha=2,layout=rcc,pad=3:1:4,nan-guards,nan-c,seed=5165"></testcase>
<testcase classname="cublas f64" name="1x4x4,full-width,beta=-2,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5166"></testcase>
<testcase classname="cublas f64" name="1x4x4,beta=-2,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,reused,seed=5166"></testcase>
<testcase classname="cublas f64" name="1x4x4,zeros,beta=-2,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5168"></testcase>
<testcase classname="cublas f64" name="1x4x4,non-finite,beta=-2,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5169"></testcase>
<testcase classname="cublas f64" name="1x4x4,full-width,alpha=-0.61458333333333337,beta=0.66666666666666663,f64-scalars,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5170"></testcase>
<testcase classname="cublas f64" name="1x4x4,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5171"></testcase>
<testcase classname="cublas f64" name="0x3x4,alpha=-1,beta=-0.5,layout=rcr,pad=1:5:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5172"></testcase>
<testcase classname="cublas f64" name="0x3x4,alpha=-1,beta=-0.5,layout=rcr,pad=1:5:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5173"></testcase>
<testcase classname="cublas f64" name="4x16577x4,full-width,alpha=2,beta=-2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,seed=5174"></testcase>
<testcase classname="cublas f64" name="4x16577x4,alpha=2,beta=-2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,reused,seed=5174"></testcase>
<testcase classname="cublas f64" name="4x16577x4,zeros,alpha=2,beta=-2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,fence-after=abc,seed=5176"></testcase>
<testcase classname="cublas f64" name="4x16577x4,non-finite,alpha=2,beta=-2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,fence-before=abc,seed=5177"></testcase>
<testcase classname="cublas f64" name="4x16577x4,full-width,alpha=0.69791666666666663,beta=0.58333333333333337,f64-scalars,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,seed=5178"></testcase>
<testcase classname="cublas f64" name="4x16577x4,alpha=2,layout=ccr,pad=5:1:6,offset=3:1:1,nan-guards,nan-c,seed=5179"></testcase>
<testcase classname="cublas f64" name="3x16635x5,full-width,beta=-0.5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,seed=5180"></testcase>
<testcase classname="cublas f64" name="3x16635x5,beta=-0.5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,reused,seed=5180"></testcase>
<testcase classname="cublas f64" name="3x16635x5,zeros,beta=-0.5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5182"></testcase>
<testcase classname="cublas f64" name="3x16635x5,non-finite,beta=-0.5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5183"></testcase>
<testcase classname="cublas f64" name="3x16635x5,full-width,alpha=0.70833333333333337,beta=-0.58333333333333337,f64-scalars,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,seed=5184"></testcase>
<testcase classname="cublas f64" name="3x16635x5,layout=rcr,pad=4:2:2,offset=3:3:1,nan-guards,nan-c,seed=5185"></testcase>
<testcase classname="cublas f64" name="3x1024x5,full-width,beta=1,layout=ccc,nan-guards,nan-c,seed=5186"></testcase>
<testcase classname="cublas f64" name="3x1024x5,beta=1,layout=ccc,nan-guards,nan-c,reused,seed=5186"></testcase>
<testcase classname="cublas f64" name="3x1024x5,zeros,beta=1,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=5188"></testcase>
<testcase classname="cublas f64" name="3x1024x5,non-finite,beta=1,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=5189"></testcase>
<testcase classname="cublas f64" name="3x1024x5,full-width,alpha=-0.51041666666666663,beta=0.67708333333333337,f64-scalars,layout=ccc,nan-guards,nan-c,seed=5190"></testcase>
<testcase classname="cublas f64" name="3x1024x5,layout=ccc,nan-guards,nan-c,seed=5191"></testcase>
<testcase classname="cublas f64" name="3x1024x5,full-width,beta=1,layout=crc,pad=2:3:6,nan-guards,nan-c,seed=5192"></testcase>
<testcase classname="cublas f64" name="3x1024x5,beta=1,layout=crc,pad=2:3:6,nan-guards,nan-c,reused,seed=5192"></testcase>
<testcase classname="cublas f64" name="3x1024x5,zeros,beta=1,layout=crc,pad=2:3:6,nan-guards,nan-c,fence-after=abc,seed=5194"></testcase>
<testcase classname="cublas f64" name="3x1024x5,non-finite,beta=1,layout=crc,pad=2:3:6,nan-guards,nan-c,fence-before=abc,seed=5195"></testcase>
<testcase classname="cublas f64" name="3x1024x5,full-width,alpha=0.60416666666666663,beta=-0.55208333333333337,f64-scalars,layout=crc,pad=2:3:6,nan-guards,nan-c,seed=5196"></testcase>
<testcase classname="cublas f64" name="3x1024x5,layout=crc,pad=2:3:6,nan-guards,nan-c,seed=5197"></testcase>
<testcase classname="cublas f64" name="3x103x4,full-width,layout=rcc,pad=5:3:4,nan-guards,nan-c,seed=5198"></testcase>
<testcase classname="cublas f64" name="3x103x4,layout=rcc,pad=5:3:4,nan-guards,nan-c,reused,seed=5198"></testcase>
<testcase classname="cublas f64" name="3x103x4,zeros,layout=rcc,pad=5:3:4,nan-guards,nan-c,fence-after=abc,seed=5200"></testcase>
<testcase classname="cublas f64" name="3x103x4,non-finite,layout=rcc,pad=5:3:4,nan-guards,nan-c,fence-before=abc,seed=5201"></testcase>
<testcase classname="cublas f64" name="3x103x4,full-width,alpha=-0.54166666666666663,beta=-0.57291666666666663,f64-scalars,layout=rcc,pad=5:3:4,nan-guards,nan-c,seed=5202"></testcase>
<testcase classname="cublas f64" name="3x64x4,full-width,alpha=2,layout=rcc,nan-guards,nan-c,seed=5203"></testcase>
<testcase classname="cublas f64" name="3x64x4,alpha=2,layout=rcc,nan-guards,nan-c,reused,seed=5203"></testcase>
<testcase classname="cublas f64" name="3x64x4,zeros,alpha=2,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=5205"></testcase>
<testcase classname="cublas f64" name="3x64x4,non-finite,alpha=2,layout=rcc,nan-guards,nan-c,fence-before=abc,seed=5206"></testcase>
<testcase classname="cublas f64" name="3x64x4,full-width,alpha=0.55208333333333337,beta=-0.69791666666666663,f64-scalars,layout=rcc,nan-guards,nan-c,seed=5207"></testcase>
<testcase classname="cublas f64" name="3x1x4,full-width,beta=1,layout=rcc,nan-guards,nan-c,seed=5208"></testcase>
<testcase classname="cublas f64" name="3x1x4,beta=1,layout=rcc,nan-guards,nan-c,reused,seed=5208"></testcase>
<testcase classname="cublas f64" name="3x1x4,zeros,beta=1,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=5210"></testcase>
<testcase classname="cublas f64" name="3x1x4,non-finite,beta=1,layout=rcc,nan-guards,nan-c,fence-before=abc,seed=5211"></testcase>
<testcase classname="cublas f64" name="3x1x4,full-width,alpha=0.66666666666666663,beta=-0.73958333333333337,f64-scalars,layout=rcc,nan-guards,nan-c,seed=5212"></testcase>
<testcase classname="cublas f64" name="3x1x4,layout=rcc,nan-guards,nan-c,seed=5213"></testcase>
<testcase classname="cublas f64" name="3x1x6,full-width,beta=1,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,seed=5214"></testcase>
<testcase classname="cublas f64" name="3x1x6,beta=1,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,reused,seed=5214"></testcase>
<testcase classname="cublas f64" name="3x1x6,zeros,beta=1,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5216"></testcase>
<testcase classname="cublas f64" name="3x1x6,non-finite,beta=1,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5217"></testcase>
<testcase classname="cublas f64" name="3x1x6,full-width,alpha=0.72916666666666663,beta=0.51041666666666663,f64-scalars,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,seed=5218"></testcase>
<testcase classname="cublas f64" name="3x1x6,layout=crc,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,seed=5219"></testcase>
<testcase classname="cublas f64" name="5x1x4,full-width,beta=1,layout=crr,nan-guards,nan-c,seed=5220"></testcase>
<testcase classname="cublas f64" name="5x1x4,beta=1,layout=crr,nan-guards,nan-c,reused,seed=5220"></testcase>
<testcase classname="cublas f64" name="5x1x4,zeros,beta=1,layout=crr,nan-guards,nan-c,fence-after=abc,seed=5222"></testcase>
<testcase classname="cublas f64" name="5x1x4,non-finite,beta=1,layout=crr,nan-guards,nan-c,fence-before=abc,seed=5223"></testcase>
<testcase classname="cublas f64" name="5x1x4,full-width,alpha=-0.58333333333333337,beta=0.55208333333333337,f64-scalars,layout=crr,nan-guards,nan-c,seed=5224"></testcase>
<testcase classname="cublas f64" name="5x1x4,layout=crr,nan-guards,nan-c,seed=5225"></testcase>
<testcase classname="cublas f64" name="3x0x4,beta=1,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=5226"></testcase>
<testcase classname="cublas f64" name="3x0x4,beta=1,layout=rcc,nan-guards,nan-c,fence-before=abc,seed=5227"></testcase>
<testcase classname="cublas f64" name="4x3x16421,full-width,alpha=-2,beta=1,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,seed=5228"></testcase>
<testcase classname="cublas f64" name="4x3x16421,alpha=-2,beta=1,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,reused,seed=5228"></testcase>
<testcase classname="cublas f64" name="4x3x16421,zeros,alpha=-2,beta=1,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5230"></testcase>
<testcase classname="cublas f64" name="4x3x16421,non-finite,alpha=-2,beta=1,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=5231"></testcase>
<testcase classname="cublas f64" name="4x3x16421,full-width,alpha=-0.63541666666666663,beta=0.51041666666666663,f64-scalars,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,seed=5232"></testcase>
<testcase classname="cublas f64" name="4x3x16421,alpha=-2,layout=crc,pad=1:4:3,offset=3:3:3,nan-guards,nan-c,seed=5233"></testcase>
<testcase classname="cublas f64" name="4x5x16539,full-width,beta=-2,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5234"></testcase>
<testcase classname="cublas f64" name="4x5x16539,beta=-2,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,reused,seed=5234"></testcase>
<testcase classname="cublas f64" name="4x5x16539,zeros,beta=-2,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5236"></testcase>
<testcase classname="cublas f64" name="4x5x16539,non-finite,beta=-2,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5237"></testcase>
<testcase classname="cublas f64" name="4x5x16539,full-width,alpha=0.52083333333333337,beta=0.61458333333333337,f64-scalars,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5238"></testcase>
<testcase classname="cublas f64" name="4x5x16539,pad=2:4:6,ld-multiple=8,nan-guards,nan-c,seed=5239"></testcase>
<testcase classname="cublas f64" name="3x3x1024,full-width,beta=2,layout=rrc,pad=5:6:6,nan-guards,nan-c,seed=5240"></testcase>
<testcase classname="cublas f64" name="3x3x1024,beta=2,layout=rrc,pad=5:6:6,nan-guards,nan-c,reused,seed=5240"></testcase>
<testcase classname="cublas f64" name="3x3x1024,zeros,beta=2,layout=rrc,pad=5:6:6,nan-guards,nan-c,fence-after=abc,seed=5242"></testcase>
<testcase classname="cublas f64" name="3x3x1024,non-finite,beta=2,layout=rrc,pad=5:6:6,nan-guards,nan-c,fence-before=abc,seed=5243"></testcase>
<testcase classname="cublas f64" name="3x3x1024,full-width,alpha=-0.60416666666666663,beta=-0.66666666666666663,f64-scalars,layout=rrc,pad=5:6:6,nan-guards,nan-c,seed=5244"></testcase>
<testcase classname="cublas f64" name="3x3x1024,layout=rrc,pad=5:6:6,nan-guards,nan-c,seed=5245"></testcase>
<testcase classname="cublas f64" name="3x3x1024,full-width,beta=1,layout=crr,nan-guards,nan-c,seed=5246"></testcase>
<testcase classname="cublas f64" name="3x3x1024,beta=1,layout=crr,nan-guards,nan-c,reused,seed=5246"></testcase>
<testcase classname="cublas f64" name="3x3x1024,zeros,beta=1,layout=crr,nan-guards,nan-c,fence-after=abc,seed=5248"></testcase>
<testcase classname="cublas f64" name="3x3x1024,non-finite,beta=1,layout=crr,nan-guards,nan-c,fence-before=abc,seed=5249"></testcase>
<testcase classname="cublas f64" name="3x3x1024,full-width,alpha=-0.72916666666666663,beta=-0.73958333333333337,f64-scalars,layout=crr,nan-guards,nan-c,seed=5250"></testcase>
<testcase classname="cublas f64" name="3x3x1024,layout=crr,nan-guards,nan-c,seed=5251"></testcase>
<testcase classname="cublas f64" name="4x3x71,full-width,layout=ccr,nan-guards,nan-c,seed=5252"></testcase>
<testcase classname="cublas f64" name="4x3x71,layout=ccr,nan-guards,nan-c,reused,seed=5252"></testcase>
<testcase classname="cublas f64" name="4x3x71,zeros,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5254"></testcase>
<testcase classname="cublas f64" name="4x3x71,non-finite,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5255"></testcase>
<testcase classname="cublas f64" name="4x3x71,full-width,alpha=0.72916666666666663,beta=-0.67708333333333337,f64-scalars,layout=ccr,nan-guards,nan-c,seed=5256"></testcase>
<testcase classname="cublas f64" name="4x3x1,full-width,alpha=-1,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,seed=5257"></testcase>
<testcase classname="cublas f64" name="4x3x1,alpha=-1,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5257"></testcase>
<testcase classname="cublas f64" name="4x3x1,zeros,alpha=-1,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5259"></testcase>
<testcase classname="cublas f64" name="4x3x1,non-finite,alpha=-1,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5260"></testcase>
<testcase classname="cublas f64" name="4x3x1,full-width,alpha=-0.69791666666666663,beta=0.66666666666666663,f64-scalars,layout=crc,pad=5:6:1,ld-multiple=8,nan-guards,nan-c,seed=5261"></testcase>
<testcase classname="cublas f64" name="3x4x1,full-width,beta=1,layout=rcr,nan-guards,nan-c,seed=5262"></testcase>
<testcase classname="cublas f64" name="3x4x1,beta=1,layout=rcr,nan-guards,nan-c,reused,seed=5262"></testcase>
<testcase classname="cublas f64" name="3x4x1,zeros,beta=1,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5264"></testcase>
<testcase classname="cublas f64" name="3x4x1,non-finite,beta=1,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5265"></testcase>
<testcase classname="cublas f64" name="3x4x1,full-width,alpha=-0.57291666666666663,beta=0.67708333333333337,f64-scalars,layout=rcr,nan-guards,nan-c,seed=5266"></testcase>
<testcase classname="cublas f64" name="3x4x1,layout=rcr,nan-guards,nan-c,seed=5267"></testcase>
<testcase classname="cublas f64" name="3x3x1,full-width,beta=2,layout=crr,pad=6:4:4,nan-guards,nan-c,seed=5268"></testcase>
<testcase classname="cublas f64" name="3x3x1,beta=2,layout=crr,pad=6:4:4,nan-guards,nan-c,reused,seed=5268"></testcase>
<testcase classname="cublas f64" name="3x3x1,zeros,beta=2,layout=crr,pad=6:4:4,nan-guards,nan-c,fence-after=abc,seed=5270"></testcase>
<testcase classname="cublas f64" name="3x3x1,non-finite,beta=2,layout=crr,pad=6:4:4,nan-guards,nan-c,fence-before=abc,seed=5271"></testcase>
<testcase classname="cublas f64" name="3x3x1,full-width,alpha=-0.60416666666666663,beta=0.54166666666666663,f64-scalars,layout=crr,pad=6:4:4,nan-guards,nan-c,seed=5272"></testcase>
<testcase classname="cublas f64" name="3x3x1,layout=crr,pad=6:4:4,nan-guards,nan-c,seed=5273"></testcase>
<testcase classname="cublas f64" name="3x4x0,full-width,alpha=0.5,beta=-0.5,layout=rrc,pad=2:3:6,nan-guards,nan-c,seed=5274"></testcase>
<testcase classname="cublas f64" name="3x4x0,alpha=0.5,beta=-0.5,layout=rrc,pad=2:3:6,nan-guards,nan-c,fence-after=abc,seed=5275"></testcase>
<testcase classname="cublas f64" name="3x4x0,non-finite,alpha=0.5,beta=-0.5,layout=rrc,pad=2:3:6,nan-guards,nan-c,fence-before=abc,seed=5276"></testcase>
<testcase classname="cublas f64" name="3x4x0,full-width,alpha=0.5,beta=0.55208333333333337,f64-scalars,layout=rrc,pad=2:3:6,nan-guards,nan-c,seed=5277"></testcase>
<testcase classname="cublas f64" name="3x4x0,alpha=0.5,layout=rrc,pad=2:3:6,nan-guards,nan-c,seed=5278"></testcase>
<testcase classname="cublas f64" name="3x3x0,full-width,alpha=-1,beta=2,layout=rcr,pad=2:2:4,nan-guards,nan-c,seed=5279"></testcase>
<testcase classname="cublas f64" name="3x3x0,alpha=-1,beta=2,layout=rcr,pad=2:2:4,nan-guards,nan-c,fence-after=abc,seed=5280"></testcase>
<testcase classname="cublas f64" name="3x3x0,non-finite,alpha=-1,beta=2,layout=rcr,pad=2:2:4,nan-guards,nan-c,fence-before=abc,seed=5281"></testcase>
<testcase classname="cublas f64" name="3x3x0,full-width,alpha=-1,beta=0.60416666666666663,f64-scalars,layout=rcr,pad=2:2:4,nan-guards,nan-c,seed=5282"></testcase>
<testcase classname="cublas f64" name="3x3x0,alpha=-1,layout=rcr,pad=2:2:4,nan-guards,nan-c,seed=5283"></testcase>
<testcase classname="cublas f64" name="16615x3x4,full-width,alpha=0,beta=0.5,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,seed=5284"></testcase>
<testcase classname="cublas f64" name="16615x3x4,alpha=0,beta=0.5,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5285"></testcase>
<testcase classname="cublas f64" name="16615x3x4,non-finite,alpha=0,beta=0.5,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5286"></testcase>
<testcase classname="cublas f64" name="16615x3x4,full-width,alpha=0,beta=-0.58333333333333337,f64-scalars,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,seed=5287"></testcase>
<testcase classname="cublas f64" name="16615x3x4,alpha=0,layout=crc,pad=4:6:2,ld-multiple=8,nan-guards,nan-c,seed=5288"></testcase>
<testcase classname="cublas f64" name="1024x4x4,full-width,alpha=0,beta=0.5,layout=crr,nan-guards,nan-c,seed=5289"></testcase>
<testcase classname="cublas f64" name="1024x4x4,alpha=0,beta=0.5,layout=crr,nan-guards,nan-c,fence-after=abc,seed=5290"></testcase>
<testcase classname="cublas f64" name="1024x4x4,non-finite,alpha=0,beta=0.5,layout=crr,nan-guards,nan-c,fence-before=abc,seed=5291"></testcase>
<testcase classname="cublas f64" name="1024x4x4,full-width,alpha=0,beta=0.51041666666666663,f64-scalars,layout=crr,nan-guards,nan-c,seed=5292"></testcase>
<testcase classname="cublas f64" name="1024x4x4,alpha=0,layout=crr,nan-guards,nan-c,seed=5293"></testcase>
<testcase classname="cublas f64" name="91x64x64,full-width,alpha=0,beta=0.5,layout=ccc,pad=2:1:6,nan-guards,nan-c,seed=5294"></testcase>
<testcase classname="cublas f64" name="91x64x64,alpha=0,beta=0.5,layout=ccc,pad=2:1:6,nan-guards,nan-c,fence-after=abc,seed=5295"></testcase>
<testcase classname="cublas f64" name="91x64x64,non-finite,alpha=0,beta=0.5,layout=ccc,pad=2:1:6,nan-guards,nan-c,fence-before=abc,seed=5296"></testcase>
<testcase classname="cublas f64" name="91x64x64,full-width,alpha=0,beta=0.55208333333333337,f64-scalars,layout=ccc,pad=2:1:6,nan-guards,nan-c,seed=5297"></testcase>
<testcase classname="cublas f64" name="91x64x64,alpha=0,layout=ccc,pad=2:1:6,nan-guards,nan-c,seed=5298"></testcase>
<testcase classname="cublas f64" name="64x83x7,full-width,alpha=0,beta=-2,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,seed=5299"></testcase>
<testcase classname="cublas f64" name="64x83x7,alpha=0,beta=-2,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5300"></testcase>
<testcase classname="cublas f64" name="64x83x7,non-finite,alpha=0,beta=-2,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5301"></testcase>
<testcase classname="cublas f64" name="64x83x7,full-width,alpha=0,beta=-0.72916666666666663,f64-scalars,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,seed=5302"></testcase>
<testcase classname="cublas f64" name="64x83x7,alpha=0,layout=rrc,pad=4:4:1,offset=3:3:1,nan-guards,nan-c,seed=5303"></testcase>
<testcase classname="cublas f64" name="3x4x4,full-width,alpha=0,beta=-1,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5304"></testcase>
<testcase classname="cublas f64" name="3x4x4,alpha=0,beta=-1,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5305"></testcase>
<testcase classname="cublas f64" name="3x4x4,non-finite,alpha=0,beta=-1,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5306"></testcase>
<testcase classname="cublas f64" name="3x4x4,full-width,alpha=0,beta=0.55208333333333337,f64-scalars,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5307"></testcase>
<testcase classname="cublas f64" name="3x4x4,alpha=0,layout=rcr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5308"></testcase>
<testcase classname="cublas f64" name="1x4x4,full-width,alpha=0,beta=2,layout=crr,pad=2:3:1,nan-guards,nan-c,seed=5309"></testcase>
<testcase classname="cublas f64" name="1x4x4,alpha=0,beta=2,layout=crr,pad=2:3:1,nan-guards,nan-c,fence-after=abc,seed=5310"></testcase>
<testcase classname="cublas f64" name="1x4x4,non-finite,alpha=0,beta=2,layout=crr,pad=2:3:1,nan-guards,nan-c,fence-before=abc,seed=5311"></testcase>
<testcase classname="cublas f64" name="1x4x4,full-width,alpha=0,beta=0.61458333333333337,f64-scalars,layout=crr,pad=2:3:1,nan-guards,nan-c,seed=5312"></testcase>
<testcase classname="cublas f64" name="1x4x4,alpha=0,layout=crr,pad=2:3:1,nan-guards,nan-c,seed=5313"></testcase>
<testcase classname="cublas f64" name="0x3x6,alpha=0,beta=-1,layout=rrc,pad=3:2:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5314"></testcase>
<testcase classname="cublas f64" name="0x3x6,alpha=0,beta=-1,layout=rrc,pad=3:2:6,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5315"></testcase>
<testcase classname="cublas f64" name="3x16397x4,full-width,alpha=0,beta=-1,layout=ccr,pad=2:1:2,nan-guards,nan-c,seed=5316"></testcase>
<testcase classname="cublas f64" name="3x16397x4,alpha=0,beta=-1,layout=ccr,pad=2:1:2,nan-guards,nan-c,fence-after=abc,seed=5317"></testcase>
<testcase classname="cublas f64" name="3x16397x4,non-finite,alpha=0,beta=-1,layout=ccr,pad=2:1:2,nan-guards,nan-c,fence-before=abc,seed=5318"></testcase>
<testcase classname="cublas f64" name="3x16397x4,full-width,alpha=0,beta=-0.54166666666666663,f64-scalars,layout=ccr,pad=2:1:2,nan-guards,nan-c,seed=5319"></testcase>
<testcase classname="cublas f64" name="3x16397x4,alpha=0,layout=ccr,pad=2:1:2,nan-guards,nan-c,seed=5320"></testcase>
<testcase classname="cublas f64" name="5x1024x6,full-width,alpha=0,beta=-2,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,seed=5321"></testcase>
<testcase classname="cublas f64" name="5x1024x6,alpha=0,beta=-2,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5322"></testcase>
<testcase classname="cublas f64" name="5x1024x6,non-finite,alpha=0,beta=-2,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5323"></testcase>
<testcase classname="cublas f64" name="5x1024x6,full-width,alpha=0,beta=-0.72916666666666663,f64-scalars,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,seed=5324"></testcase>
<testcase classname="cublas f64" name="5x1024x6,alpha=0,layout=rcc,pad=3:1:2,offset=3:3:1,nan-guards,nan-c,seed=5325"></testcase>
<testcase classname="cublas f64" name="3x1x5,full-width,alpha=0,beta=0.5,layout=rrc,nan-guards,nan-c,seed=5326"></testcase>
<testcase classname="cublas f64" name="3x1x5,alpha=0,beta=0.5,layout=rrc,nan-guards,nan-c,fence-after=abc,seed=5327"></testcase>
<testcase classname="cublas f64" name="3x1x5,non-finite,alpha=0,beta=0.5,layout=rrc,nan-guards,nan-c,fence-before=abc,seed=5328"></testcase>
<testcase classname="cublas f64" name="3x1x5,full-width,alpha=0,beta=0.70833333333333337,f64-scalars,layout=rrc,nan-guards,nan-c,seed=5329"></testcase>
<testcase classname="cublas f64" name="3x1x5,alpha=0,layout=rrc,nan-guards,nan-c,seed=5330"></testcase>
<testcase classname="cublas f64" name="3x0x5,alpha=0,beta=-2,layout=rcr,pad=6:6:6,nan-guards,nan-c,fence-after=abc,seed=5331"></testcase>
<testcase classname="cublas f64" name="3x0x5,alpha=0,beta=-2,layout=rcr,pad=6:6:6,nan-guards,nan-c,fence-before=abc,seed=5332"></testcase>
<testcase classname="cublas f64" name="3x7x16453,full-width,alpha=0,beta=-1,nan-guards,nan-c,seed=5333"></testcase>
<testcase classname="cublas f64" name="3x7x16453,alpha=0,beta=-1,nan-guards,nan-c,fence-after=abc,seed=5334"></testcase>
<testcase classname="cublas f64" name="3x7x16453,non-finite,alpha=0,beta=-1,nan-guards,nan-c,fence-before=abc,seed=5335"></testcase>
<testcase classname="cublas f64" name="3x7x16453,full-width,alpha=0,beta=0.51041666666666663,f64-scalars,nan-guards,nan-c,seed=5336"></testcase>
<testcase classname="cublas f64" name="3x7x16453,alpha=0,nan-guards,nan-c,seed=5337"></testcase>
<testcase classname="cublas f64" name="3x3x1024,full-width,alpha=0,beta=0.5,layout=rcr,nan-guards,nan-c,seed=5338"></testcase>
<testcase classname="cublas f64" name="3x3x1024,alpha=0,beta=0.5,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5339"></testcase>
<testcase classname="cublas f64" name="3x3x1024,non-finite,alpha=0,beta=0.5,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5340"></testcase>
<testcase classname="cublas f64" name="3x3x1024,full-width,alpha=0,beta=0.61458333333333337,f64-scalars,layout=rcr,nan-guards,nan-c,seed=5341"></testcase>
<testcase classname="cublas f64" name="3x3x1024,alpha=0,layout=rcr,nan-guards,nan-c,seed=5342"></testcase>
<testcase classname="cublas f64" name="4x4x81,full-width,alpha=0,beta=2,layout=rrc,pad=4:1:1,nan-guards,nan-c,seed=5343"></testcase>
<testcase classname="cublas f64" name="4x4x81,alpha=0,beta=2,layout=rrc,pad=4:1:1,nan-guards,nan-c,fence-after=abc,seed=5344"></testcase>
<testcase classname="cublas f64" name="4x4x81,non-finite,alpha=0,beta=2,layout=rrc,pad=4:1:1,nan-guards,nan-c,fence-before=abc,seed=5345"></testcase>
<testcase classname="cublas f64" name="4x4x81,full-width,alpha=0,beta=-0.51041666666666663,f64-scalars,layout=rrc,pad=4:1:1,nan-guards,nan-c,seed=5346"></testcase>
<testcase classname="cublas f64" name="4x4x81,alpha=0,layout=rrc,pad=4:1:1,nan-guards,nan-c,seed=5347"></testcase>
<testcase classname="cublas f64" name="3x5x1,full-width,alpha=0,beta=-0.5,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,seed=5348"></testcase>
<testcase classname="cublas f64" name="3x5x1,alpha=0,beta=-0.5,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5349"></testcase>
<testcase classname="cublas f64" name="3x5x1,non-finite,alpha=0,beta=-0.5,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,fence-before=abc,seed=5350"></testcase>
<testcase classname="cublas f64" name="3x5x1,full-width,alpha=0,beta=-0.67708333333333337,f64-scalars,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,seed=5351"></testcase>
<testcase classname="cublas f64" name="3x5x1,alpha=0,layout=crc,pad=4:2:4,offset=3:3:3,nan-guards,nan-c,seed=5352"></testcase>
<testcase classname="cublas f64" name="3x3x0,full-width,alpha=0,beta=-2,layout=ccr,nan-guards,nan-c,seed=5353"></testcase>
<testcase classname="cublas f64" name="3x3x0,alpha=0,beta=-2,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5354"></testcase>
<testcase classname="cublas f64" name="3x3x0,non-finite,alpha=0,beta=-2,layout=ccr,nan-guards,nan-c,fence-before=abc,seed=5355"></testcase>
<testcase classname="cublas f64" name="3x3x0,full-width,alpha=0,beta=-0.70833333333333337,f64-scalars,layout=ccr,nan-guards,nan-c,seed=5356"></testcase>
<testcase classname="cublas f64" name="3x3x0,alpha=0,layout=ccr,nan-guards,nan-c,seed=5357"></testcase>
<testcase classname="cublas f64" name="4x3x0,full-width,alpha=-2,beta=1,layout=crr,pad=3:6:2,ld-multiple=8,nan-guards,nan-c,seed=5358"></testcase>
<testcase classname="cublas f64" name="4x3x0,alpha=-2,beta=1,layout=crr,pad=3:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5359"></testcase>
<testcase classname="cublas f64" name="4x3x0,non-finite,alpha=-2,beta=1,layout=crr,pad=3:6:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5360"></testcase>
<testcase classname="cublas f64" name="3x3x5,full-width,alpha=0,beta=1,layout=ccr,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,seed=5361"></testcase>
<testcase classname="cublas f64" name="3x3x5,alpha=0,beta=1,layout=ccr,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5362"></testcase>
<testcase classname="cublas f64" name="3x3x5,non-finite,alpha=0,beta=1,layout=ccr,pad=2:2:4,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5363"></testcase>
<testcase classname="cublas f64" name="3x4x4,full-width,alpha=0,layout=rcr,nan-guards,nan-c,seed=5364"></testcase>
<testcase classname="cublas f64" name="3x4x4,alpha=0,layout=rcr,nan-guards,nan-c,fence-after=abc,seed=5365"></testcase>
<testcase classname="cublas f64" name="3x4x4,non-finite,alpha=0,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5366"></testcase>
<testcase classname="cublas f64" name="1025x3x1031,full-width,alpha=-2,beta=1,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,seed=5367"></testcase>
<testcase classname="cublas f64" name="1025x3x1031,alpha=-2,beta=1,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,reused,seed=5367"></testcase>
<testcase classname="cublas f64" name="1025x3x1031,zeros,alpha=-2,beta=1,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,fence-after=abc,seed=5369"></testcase>
<testcase classname="cublas f64" name="1025x3x1031,non-finite,alpha=-2,beta=1,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,fence-before=abc,seed=5370"></testcase>
<testcase classname="cublas f64" name="1025x3x1031,full-width,alpha=-0.63541666666666663,beta=-0.69791666666666663,f64-scalars,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,seed=5371"></testcase>
<testcase classname="cublas f64" name="1025x3x1031,alpha=-2,pad=6:4:6,offset=1:1:3,nan-guards,nan-c,seed=5372"></testcase>
<testcase classname="cublas f64" name="3x1033x1025,full-width,alpha=-2,beta=0.5,layout=crr,pad=4:4:4,nan-guards,nan-c,seed=5373"></testcase>
<testcase classname="cublas f64" name="3x1033x1025,alpha=-2,beta=0.5,layout=crr,pad=4:4:4,nan-guards,nan-c,reused,seed=5373"></testcase>
<testcase classname="cublas f64" name="3x1033x1025,zeros,alpha=-2,beta=0.5,layout=crr,pad=4:4:4,nan-guards,nan-c,fence-after=abc,seed=5375"></testcase>
<testcase classname="cublas f64" name="3x1033x1025,non-finite,alpha=-2,beta=0.5,layout=crr,pad=4:4:4,nan-guards,nan-c,fence-before=abc,seed=5376"></testcase>
<testcase classname="cublas f64" name="3x1033x1025,full-width,alpha=0.67708333333333337,beta=0.69791666666666663,f64-scalars,layout=crr,pad=4:4:4,nan-guards,nan-c,seed=5377"></testcase>
<testcase classname="cublas f64" name="3x1033x1025,alpha=-2,layout=crr,pad=4:4:4,nan-guards,nan-c,seed=5378"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="17x64x27,layout=rcr,pad=6:4:3,nan-guards,nan-c,fence-after=abc,seed=5379"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="12x11x17,non-finite,beta=-1,layout=crc,pad=5:4:1,ld-multiple=8,nan-guards,nan-c,seed=5380"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="10x640x16,non-finite,beta=-1,layout=ccc,pad=5:3:1,nan-guards,nan-c,seed=5381"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="14x128x128,non-finite,alpha=-0.5,beta=-1,layout=ccr,nan-guards,nan-c,seed=5382"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="6x256x32,zeros,beta=1,layout=rcr,pad=1:5:1,nan-guards,nan-c,fence-before=abc,seed=5383"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x64x14,full-width,alpha=0.69791666666666663,beta=0.66666666666666663,f64-scalars,layout=crr,nan-guards,nan-c,seed=5384"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="14x32x32,beta=0.5,layout=rcc,pad=1:1:5,ld-multiple=8,nan-guards,nan-c,reused,seed=5385"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="448x30x17,full-width,alpha=0.58333333333333337,beta=0.73958333333333337,f64-scalars,layout=crc,pad=5:1:5,offset=3:1:1,ld-multiple=8,nan-guards,nan-c,seed=5386"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="448x27x32,full-width,alpha=-1,layout=crr,nan-guards,nan-c,fence-after=abc,seed=5387"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x128x28,full-width,alpha=-0.67708333333333337,beta=-0.58333333333333337,f64-scalars,layout=crc,pad=5:1:5,ld-multiple=8,nan-guards,nan-c,seed=5388"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x17x16,alpha=-0.5,beta=1,layout=rcr,pad=5:5:6,nan-guards,nan-c,fence-after=abc,seed=5389"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x11x12,full-width,alpha=0.67708333333333337,beta=0.63541666666666663,f64-scalars,layout=ccc,pad=3:1:3,offset=1:1:1,nan-guards,nan-c,seed=5390"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="10x6x64,full-width,alpha=-0.5,beta=2,layout=ccr,nan-guards,nan-c,seed=5391"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="39x25x1,full-width,beta=1,layout=rrc,pad=2:6:2,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5392"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="7052x0x0,non-finite,alpha=-0.5,beta=-0.5,layout=crc,pad=3:6:3,ld-multiple=8,nan-guards,nan-c,seed=5393"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="192x0x23,alpha=0,beta=2,layout=ccc,pad=5:4:3,offset=3:3:3,nan-guards,nan-c,seed=5394"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="768x16x9,full-width,alpha=-0.60416666666666663,beta=-0.70833333333333337,f64-scalars,layout=rcc,nan-guards,nan-c,seed=5395"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3x192x1,full-width,alpha=-0.73958333333333337,beta=0.72916666666666663,f64-scalars,layout=rrc,pad=2:1:4,offset=1:1:3,nan-guards,nan-c,seed=5396"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="56x15x13,alpha=-0.5,beta=1,layout=ccc,pad=1:2:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5397"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="68x32x2,non-finite,layout=rrc,pad=3:5:3,offset=1:1:3,nan-guards,nan-c,seed=5398"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3x10x1292,beta=2,layout=rcc,nan-guards,nan-c,reused,seed=5399"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="10x93x128,full-width,alpha=-0.5,beta=1,layout=ccc,pad=1:3:1,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5400"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="320x9x32,alpha=0.5,beta=0.5,pad=1:2:6,ld-multiple=8,nan-guards,nan-c,seed=5401"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3x0x16,non-finite,beta=1,layout=ccc,nan-guards,nan-c,seed=5402"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x20x20,full-width,alpha=-0.67708333333333337,beta=-0.73958333333333337,f64-scalars,layout=rcc,pad=3:1:1,offset=3:1:1,nan-guards,nan-c,seed=5403"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x64x64,layout=crc,pad=5:3:1,nan-guards,nan-c,reused,seed=5404"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x4x7,full-width,pad=4:5:3,nan-guards,nan-c,seed=5405"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x768x1,full-width,alpha=0.66666666666666663,beta=0.52083333333333337,f64-scalars,layout=crr,pad=3:5:5,nan-guards,nan-c,seed=5406"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="9x64x10,beta=1,layout=ccc,pad=2:5:6,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5407"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="17x9x3,full-width,alpha=0.5,beta=-1,layout=crr,pad=4:6:2,nan-guards,nan-c,seed=5408"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x3x0,alpha=0,beta=1,layout=crc,pad=3:4:5,ld-multiple=8,nan-guards,nan-c,reused,seed=5409"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x358x16,beta=-0.5,layout=crc,nan-guards,nan-c,seed=5410"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="10x32x64,layout=crr,pad=5:3:3,offset=1:1:3,nan-guards,nan-c,reused,seed=5411"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="7x34x17,full-width,alpha=-1,beta=-0.5,layout=rcr,pad=2:6:5,nan-guards,nan-c,fence-after=abc,seed=5412"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="192x128x9,layout=rrc,pad=4:1:5,offset=3:1:3,nan-guards,nan-c,fence-after=abc,seed=5413"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="22x16x37,full-width,alpha=0,layout=crr,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5414"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x4x32,full-width,beta=1,layout=rcc,pad=5:1:3,ld-multiple=8,nan-guards,nan-c,seed=5415"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x53x32,non-finite,alpha=-0.5,beta=1,layout=crc,pad=5:4:1,nan-guards,nan-c,seed=5416"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="8x4x64,full-width,alpha=0.63541666666666663,beta=-0.52083333333333337,f64-scalars,layout=crr,pad=3:1:3,nan-guards,nan-c,seed=5417"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1472x9x11,layout=rcc,nan-guards,nan-c,fence-after=abc,seed=5418"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="9x64x9,non-finite,alpha=-0.5,beta=-0.5,layout=ccr,pad=4:4:1,ld-multiple=8,nan-guards,nan-c,seed=5419"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x13x2,full-width,alpha=-2,beta=1,layout=rcr,pad=5:1:2,ld-multiple=8,nan-guards,nan-c,seed=5420"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3x174x120,full-width,alpha=0,beta=-1,layout=crc,nan-guards,nan-c,seed=5421"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="768x1x38,beta=-1,layout=rrc,pad=5:6:3,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=5422"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="192x1x12,full-width,beta=-2,layout=crr,pad=5:2:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5423"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="12x250x12,zeros,alpha=2,beta=1,layout=rrc,pad=3:5:3,offset=1:3:1,nan-guards,nan-c,fence-before=abc,seed=5424"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="896x32x3,zeros,alpha=-1,layout=crr,pad=5:3:3,nan-guards,nan-c,fence-before=abc,seed=5425"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x2x0,full-width,alpha=0.64583333333333337,beta=0.67708333333333337,f64-scalars,layout=crr,nan-guards,nan-c,seed=5426"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x10x6,beta=1,layout=rcc,pad=1:3:1,offset=3:3:3,nan-guards,nan-c,reused,seed=5427"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="21x32x128,non-finite,beta=1,layout=rcr,pad=1:3:3,offset=1:3:1,nan-guards,nan-c,seed=5428"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x192x7,full-width,alpha=-0.70833333333333337,beta=0.55208333333333337,f64-scalars,layout=rrc,pad=6:5:1,offset=1:1:3,nan-guards,nan-c,seed=5429"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="256x52x12,beta=1,layout=rcr,pad=5:3:5,nan-guards,nan-c,fence-after=abc,seed=5430"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x832x9,non-finite,alpha=2,layout=ccc,pad=1:2:5,nan-guards,nan-c,seed=5431"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="384x8x26,alpha=0,beta=1,layout=ccc,pad=5:3:5,ld-multiple=8,nan-guards,nan-c,seed=5432"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3x11x576,full-width,alpha=2,beta=-0.5,layout=crc,pad=2:4:4,offset=1:3:3,nan-guards,nan-c,seed=5433"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="13x16x576,alpha=-1,beta=-0.5,layout=ccr,pad=6:3:3,ld-multiple=8,nan-guards,nan-c,reused,seed=5434"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x16x1,beta=-2,pad=4:1:1,offset=1:3:3,nan-guards,nan-c,fence-after=abc,seed=5435"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x365x32,full-width,alpha=-0.63541666666666663,beta=-0.60416666666666663,f64-scalars,layout=ccc,pad=1:3:5,nan-guards,nan-c,seed=5436"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="10x5x576,beta=0.5,layout=rcr,pad=3:5:2,ld-multiple=8,nan-guards,nan-c,seed=5437"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x1x1058,alpha=-1,beta=0.5,layout=rrc,pad=3:4:5,offset=1:1:1,nan-guards,nan-c,reused,seed=5438"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x128x8,alpha=2,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5439"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x9x18,zeros,beta=1,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=5440"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="10x32x192,full-width,alpha=-0.54166666666666663,beta=-0.52083333333333337,f64-scalars,nan-guards,nan-c,seed=5441"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="9x5x3,full-width,alpha=0.51041666666666663,beta=0.57291666666666663,f64-scalars,layout=ccr,nan-guards,nan-c,seed=5442"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="38x128x32,full-width,alpha=-0.52083333333333337,beta=0.51041666666666663,f64-scalars,layout=rcc,pad=5:1:5,nan-guards,nan-c,seed=5443"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x32x0,full-width,beta=1,layout=crc,pad=2:3:4,nan-guards,nan-c,fence-after=abc,seed=5444"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="31x1x32,full-width,alpha=-0.57291666666666663,beta=-0.72916666666666663,f64-scalars,layout=ccr,pad=2:5:2,nan-guards,nan-c,seed=5445"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="19x16x11,non-finite,alpha=-2,layout=ccr,nan-guards,nan-c,seed=5446"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="29x11x64,non-finite,alpha=-2,beta=1,layout=rrc,pad=1:6:2,ld-multiple=8,nan-guards,nan-c,seed=5447"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="4x3x1440,zeros,alpha=-0.5,beta=0.5,layout=ccc,pad=5:3:5,offset=1:3:1,nan-guards,nan-c,fence-before=abc,seed=5448"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x32x192,alpha=-1,beta=1,pad=3:3:5,nan-guards,nan-c,reused,seed=5449"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="192x64x16,non-finite,alpha=-0.5,beta=-1,layout=crc,pad=1:3:1,nan-guards,nan-c,seed=5450"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x0x0,non-finite,alpha=2,layout=rcr,pad=6:2:2,offset=1:3:1,nan-guards,nan-c,seed=5451"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x804x16,beta=2,layout=crr,pad=3:3:1,ld-multiple=8,nan-guards,nan-c,reused,seed=5452"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="109x16x15,zeros,alpha=0,beta=0.5,layout=crc,pad=6:5:6,offset=1:3:3,nan-guards,nan-c,fence-before=abc,seed=5453"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x94x64,beta=1,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=5454"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="6x3956x2,zeros,alpha=2,beta=-0.5,layout=ccc,nan-guards,nan-c,fence-before=abc,seed=5455"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="10x17x64,zeros,alpha=-2,beta=1,layout=rrc,pad=3:2:5,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5456"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x64x192,alpha=2,beta=1,layout=ccc,pad=6:3:4,offset=3:3:3,nan-guards,nan-c,fence-after=abc,seed=5457"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="384x1x0,alpha=0,beta=-1,layout=rrc,pad=4:4:3,nan-guards,nan-c,reused,seed=5458"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x17x7,non-finite,alpha=0.5,layout=rrc,pad=2:6:1,ld-multiple=8,nan-guards,nan-c,seed=5459"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="11x2x3,full-width,alpha=-0.51041666666666663,beta=-0.51041666666666663,f64-scalars,layout=ccc,nan-guards,nan-c,seed=5460"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x0x19,non-finite,alpha=-1,beta=1,layout=ccc,pad=3:4:3,offset=1:1:3,nan-guards,nan-c,seed=5461"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x27x64,full-width,alpha=-2,layout=crc,pad=5:6:3,nan-guards,nan-c,seed=5462"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x11x44,full-width,nan-guards,nan-c,fence-after=abc,seed=5463"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x0x19,full-width,alpha=-0.64583333333333337,beta=-0.70833333333333337,f64-scalars,layout=rrc,pad=2:6:5,nan-guards,nan-c,seed=5464"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x17x4,beta=1,layout=crr,pad=5:2:6,nan-guards,nan-c,reused,seed=5465"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="5634x1x1,full-width,layout=ccr,pad=5:2:6,offset=3:3:3,nan-guards,nan-c,seed=5466"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="11x6x16,full-width,alpha=-2,beta=-1,layout=crr,nan-guards,nan-c,seed=5467"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x128x16,full-width,nan-guards,nan-c,fence-after=abc,seed=5468"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1080x1x16,alpha=-2,beta=1,layout=rcr,pad=1:1:4,offset=3:1:3,ld-multiple=8,nan-guards,nan-c,seed=5469"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="192x0x4,alpha=-0.5,beta=1,layout=ccr,nan-guards,nan-c,fence-after=abc,seed=5470"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x44x192,zeros,alpha=0.5,beta=1,layout=crc,pad=4:1:2,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5471"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x7x4,non-finite,beta=2,layout=crr,nan-guards,nan-c,seed=5472"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="13x8x256,non-finite,alpha=-2,beta=0.5,layout=rrc,pad=3:1:6,offset=1:1:3,nan-guards,nan-c,seed=5473"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x5x192,alpha=-1,layout=ccc,pad=1:3:5,offset=1:3:3,nan-guards,nan-c,reused,seed=5474"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x128x128,full-width,alpha=0,beta=2,pad=3:3:3,ld-multiple=8,nan-guards,nan-c,seed=5475"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="195x61x23,full-width,alpha=0.60416666666666663,beta=0.51041666666666663,f64-scalars,layout=rrc,pad=2:6:4,nan-guards,nan-c,seed=5476"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="26x36x6,non-finite,alpha=-0.5,beta=-0.5,layout=crc,pad=3:3:5,offset=1:1:1,nan-guards,nan-c,seed=5477"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="11x11x39,beta=-1,layout=crr,nan-guards,nan-c,reused,seed=5478"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="22x32x32,beta=1,layout=ccc,pad=5:3:1,offset=3:1:3,nan-guards,nan-c,reused,seed=5479"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x192x15,layout=crr,pad=3:3:5,offset=1:3:3,nan-guards,nan-c,seed=5480"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x13x12,full-width,alpha=2,beta=2,pad=5:6:4,ld-multiple=8,nan-guards,nan-c,fence-after=abc,seed=5481"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="19x11x20,full-width,alpha=-2,pad=1:6:6,nan-guards,nan-c,seed=5482"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="74x0x128,non-finite,alpha=-2,beta=1,pad=5:6:6,offset=3:1:3,ld-multiple=8,nan-guards,nan-c,seed=5483"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x1x6,non-finite,beta=2,layout=rcr,pad=3:1:2,offset=3:1:1,ld-multiple=8,nan-guards,nan-c,seed=5484"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x128x16,full-width,beta=2,layout=rcr,pad=1:3:3,nan-guards,nan-c,fence-after=abc,seed=5485"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="576x0x13,layout=crr,pad=1:2:6,offset=3:3:1,nan-guards,nan-c,fence-after=abc,seed=5486"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="14x0x0,non-finite,alpha=-2,beta=-2,layout=crr,nan-guards,nan-c,seed=5487"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="9x161x17,layout=rrc,pad=4:6:2,offset=1:1:1,nan-guards,nan-c,fence-after=abc,seed=5488"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="15x32x64,full-width,alpha=0.5,beta=-1,layout=ccc,pad=6:1:6,ld-multiple=8,nan-guards,nan-c,seed=5489"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="18x1x64,non-finite,alpha=-2,beta=1,layout=rcc,pad=1:3:5,ld-multiple=8,nan-guards,nan-c,seed=5490"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="21x64x128,alpha=2,layout=ccc,nan-guards,nan-c,seed=5491"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x0x14,alpha=0.5,beta=-1,layout=crr,pad=5:6:6,offset=1:3:3,nan-guards,nan-c,seed=5492"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x21x16,alpha=-2,beta=1,layout=rcr,pad=3:3:6,nan-guards,nan-c,reused,seed=5493"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x11x192,zeros,alpha=-2,beta=-1,layout=ccr,pad=1:1:2,ld-multiple=8,nan-guards,nan-c,fence-before=abc,seed=5494"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x15x154,full-width,beta=1,layout=crr,pad=3:6:2,ld-multiple=8,nan-guards,nan-c,seed=5495"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x76x0,non-finite,alpha=-0.5,beta=1,layout=crr,pad=3:5:3,nan-guards,nan-c,seed=5496"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x128x14,beta=1,layout=rrc,pad=1:5:1,nan-guards,nan-c,reused,seed=5497"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x8x3536,full-width,alpha=0.5,layout=ccc,pad=3:1:3,ld-multiple=8,nan-guards,nan-c,seed=5498"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x64x64,wide,seed=5499"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x64x64,small-a,seed=5500"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x64x64,subnormal-a,seed=5501"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x1x64,wide,seed=5502"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x1x64,small-a,seed=5503"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x1x64,subnormal-a,seed=5504"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="37x29x7,wide,seed=5505"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="37x29x7,small-a,seed=5506"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="37x29x7,subnormal-a,seed=5507"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x128x64,wide,seed=5508"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x128x64,small-a,seed=5509"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x128x64,subnormal-a,seed=5510"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="24x16x8,small-a,alpha=9.3132257461547852e-10,seed=5511"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="24x16x8,small-a,beta=5.9604644775390625e-08,seed=5512"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="24x16x8,normal,alpha=0.99993896484375,seed=5513"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="24x16x8,normal,beta=1.00006103515625,seed=5514"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="24x16x8,normal,alpha=-100,beta=1,seed=5515"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="24x16x8,normal,beta=100,seed=5516"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="59x15x128,beta=0.5,layout=ccr,pad=2:3:6,ld-multiple=8,bias=f64,nan-guards,nan-c,seed=5517"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x64x97,full-width,alpha=-0.73958333333333337,beta=0.67708333333333337,f64-scalars,layout=crr,pad=3:5:1,offset=1:3:1,relu,nan-guards,nan-c,seed=5518"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="17x16x32,beta=0.5,layout=rcr,bias=f64,relu,nan-guards,nan-c,seed=5519"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x1x11,zeros,alpha=0.5,beta=1,layout=rcr,pad=2:6:2,gelu-tanh,nan-guards,nan-c,fence-before=abc,seed=5520"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2789x16x11,beta=0.5,layout=crr,pad=2:5:6,ld-multiple=8,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5521"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x20x13,non-finite,alpha=2,layout=rrc,pad=2:3:2,ld-multiple=8,batches=9,shared=b,nan-guards,nan-c,seed=5522"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x1026x12,layout=crc,pad=3:1:5,bias=f64,batches=1,nan-guards,nan-c,reused,seed=5523"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x128x29,full-width,alpha=-0.52083333333333337,beta=0.55208333333333337,f64-scalars,layout=rrc,pad=4:5:5,offset=3:1:3,relu,batches=8,gap=8:8:1000,shared=b,nan-guards,nan-c,seed=5524"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x18x0,normal,alpha=-0.67708333333333337,beta=-0.67708333333333337,f64-scalars,layout=crr,bias=f64,relu,batches=3,gap=16:1:64,nan-guards,nan-c,seed=5525"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x256x32,normal,alpha=-0.67708333333333337,beta=0.72916666666666663,f64-scalars,layout=ccr,pad=5:1:5,gelu-tanh,batches=7,nan-guards,nan-c,seed=5526"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="4x313x4,non-finite,alpha=0,beta=1,bias=f64,gelu-tanh,batches=5,shared=i,interleaved,nan-guards,nan-c,seed=5527"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x70x384,zeros,alpha=0,beta=1,layout=rcr,nan-guards,nan-c,fence-before=abc,seed=5528"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3779x0x4,zeros,pad=3:4:2,bias=f64,nan-guards,nan-c,fence-before=abci,seed=5529"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="576x18x4,alpha=0,layout=crc,pad=1:3:3,relu,nan-guards,nan-c,fence-after=abc,seed=5530"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x17x64,alpha=-1,beta=-0.5,layout=crr,pad=1:4:5,ld-multiple=8,bias=f64,relu,nan-guards,nan-c,reused,seed=5531"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1216x64x114,full-width,alpha=-1,layout=rrc,gelu-tanh,nan-guards,nan-c,fence-after=abc,seed=5532"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="448x192x7,full-width,beta=0.5,pad=4:1:1,ld-multiple=8,bias=f64,gelu-tanh,nan-guards,nan-c,fence-after=abci,seed=5533"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x15x7,zeros,alpha=-2,layout=ccc,batches=1,nan-guards,nan-c,fence-before=abc,seed=5534"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x16x32,full-width,alpha=0.72916666666666663,beta=0.73958333333333337,f64-scalars,layout=rcr,pad=5:3:1,offset=1:3:1,ld-multiple=8,bias=f64,batches=4,nan-guards,nan-c,seed=5535"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x686x32,beta=0.5,relu,batches=3,shared=ab,nan-guards,nan-c,fence-after=abc,seed=5536"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="70x16x10,full-width,alpha=-0.61458333333333337,beta=-0.64583333333333337,f64-scalars,pad=5:3:1,offset=3:1:1,bias=f64,relu,batches=16,gap=8:1000:1000,nan-guards,nan-c,seed=5537"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x16x128,full-width,layout=crr,pad=5:5:1,gelu-tanh,batches=5,gap=64:8:8,shared=a,nan-guards,nan-c,fence-after=abc,seed=5538"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="11x398x128,alpha=-2,beta=-1,layout=crr,pad=2:1:4,bias=f64,gelu-tanh,batches=7,nan-guards,nan-c,seed=5539"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1918x128x15,full-width,alpha=-0.60416666666666663,beta=-0.64583333333333337,f64-scalars,layout=rcc,pad=6:4:5,offset=1:3:3,nan-guards,nan-c,seed=5540"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="15x32x128,alpha=0.5,beta=1,layout=crr,bias=f64,nan-guards,nan-c,fence-after=abci,seed=5541"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="7x1x1871,non-finite,beta=2,layout=ccr,relu,nan-guards,nan-c,seed=5542"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x32x0,full-width,alpha=-0.61458333333333337,beta=-0.63541666666666663,f64-scalars,layout=rcr,bias=f64,relu,nan-guards,nan-c,seed=5543"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x15x13663,beta=1,pad=2:4:6,offset=3:1:1,gelu-tanh,nan-guards,nan-c,reused,seed=5544"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3989x16x0,zeros,alpha=2,beta=1,layout=ccc,pad=6:6:4,offset=1:1:1,bias=f64,gelu-tanh,nan-guards,nan-c,fence-before=abci,seed=5545"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="35x128x128,alpha=0.5,beta=1,pad=5:5:5,offset=1:1:1,batches=4,shared=b,nan-guards,nan-c,seed=5546"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x32x16,full-width,alpha=-1,beta=1,layout=ccr,pad=4:5:5,ld-multiple=8,bias=f64,batches=3,gap=1:3:1000,nan-guards,nan-c,seed=5547"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="338x12x65,non-finite,alpha=0,beta=1,pad=2:5:5,ld-multiple=8,relu,batches=8,interleaved,nan-guards,nan-c,seed=5548"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x46x256,full-width,beta=2,layout=crr,pad=2:1:4,bias=f64,relu,batches=3,gap=1:8:16,nan-guards,nan-c,seed=5549"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="192x384x0,beta=1,layout=ccr,pad=1:4:3,ld-multiple=8,gelu-tanh,batches=9,shared=b,nan-guards,nan-c,seed=5550"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x14x8,full-width,beta=2,layout=crr,pad=3:1:5,bias=f64,gelu-tanh,batches=8,gap=3:1:8,nan-guards,nan-c,fence-after=abci,seed=5551"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="148x32x128,full-width,alpha=2,beta=-2,pad=1:5:5,ld-multiple=8,nan-guards,nan-c,seed=5552"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="896x128x16,bias=f64,nan-guards,nan-c,seed=5553"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x12x0,alpha=-2,beta=1,layout=ccr,pad=5:2:1,relu,nan-guards,nan-c,reused,seed=5554"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="256x128x11,non-finite,beta=1,pad=6:1:1,offset=1:1:1,bias=f64,relu,nan-guards,nan-c,seed=5555"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x192x32,zeros,beta=-2,layout=ccr,gelu-tanh,nan-guards,nan-c,fence-before=abc,seed=5556"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="192x60x13,full-width,beta=2,layout=ccr,pad=1:4:3,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5557"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="51x2362x32,beta=1,layout=rcr,pad=1:5:1,offset=1:3:1,batches=5,interleaved,nan-guards,nan-c,seed=5558"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="15x4353x18,full-width,alpha=0,layout=ccr,bias=f64,batches=9,nan-guards,nan-c,fence-after=abci,seed=5559"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="18x1216x32,normal,alpha=2,pad=5:3:1,ld-multiple=8,relu,batches=8,nan-guards,nan-c,seed=5560"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1728x22x0,beta=-1,pad=6:5:1,offset=3:1:1,ld-multiple=8,bias=f64,relu,batches=8,gap=1008:16:1008,shared=b,nan-guards,nan-c,seed=5561"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x64x256,zeros,beta=1,layout=rcr,gelu-tanh,batches=16,nan-guards,nan-c,fence-before=abc,seed=5562"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="896x64x1,normal,alpha=-0.70833333333333337,beta=-0.66666666666666663,f64-scalars,pad=6:1:3,bias=f64,gelu-tanh,batches=5,gap=16:1000:1000,nan-guards,nan-c,seed=5563"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="576x32x7,alpha=-1,beta=1,layout=crr,nan-guards,nan-c,seed=5564"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x2182x17,alpha=0.5,beta=1,pad=6:3:5,bias=f64,nan-guards,nan-c,seed=5565"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1408x320x5,non-finite,beta=1,layout=rcc,pad=2:4:5,relu,nan-guards,nan-c,seed=5566"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="17x128x16,full-width,alpha=-0.72916666666666663,beta=-0.66666666666666663,f64-scalars,layout=rcr,bias=f64,relu,nan-guards,nan-c,seed=5567"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="4x192x17,zeros,layout=crr,pad=1:1:3,offset=3:3:1,gelu-tanh,nan-guards,nan-c,fence-before=abc,seed=5568"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x128x64,alpha=2,beta=2,layout=crr,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5569"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="17x128x256,full-width,alpha=-0.5,beta=1,layout=ccr,batches=3,nan-guards,nan-c,fence-after=abc,seed=5570"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="104x1x6,full-width,alpha=-0.54166666666666663,beta=0.69791666666666663,f64-scalars,layout=rcc,bias=f64,batches=3,gap=1000:8:1000,nan-guards,nan-c,seed=5571"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x17x64,full-width,beta=1,layout=ccr,pad=4:3:6,offset=3:3:1,relu,batches=3,nan-guards,nan-c,fence-after=abc,seed=5572"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x9x192,full-width,alpha=-0.5,beta=-2,layout=crr,pad=1:4:2,bias=f64,relu,batches=3,gap=1000:16:16,shared=b,nan-guards,nan-c,fence-after=abci,seed=5573"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="9x3057x16,alpha=0.5,pad=5:2:4,offset=3:3:1,gelu-tanh,batches=5,gap=1000:3:8,nan-guards,nan-c,fence-after=abc,seed=5574"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1058x128x13,full-width,beta=1,layout=crr,bias=f64,gelu-tanh,batches=4,gap=8:3:3,nan-guards,nan-c,fence-after=abci,seed=5575"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x5x32,full-width,alpha=-0.72916666666666663,beta=-0.69791666666666663,f64-scalars,nan-guards,nan-c,seed=5576"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x16x32,beta=1,layout=rcr,pad=3:5:3,bias=f64,nan-guards,nan-c,seed=5577"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x128x16,full-width,layout=crr,pad=1:3:3,relu,nan-guards,nan-c,fence-after=abc,seed=5578"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="13x168x3,full-width,alpha=-0.5,beta=1,pad=4:3:3,offset=3:1:3,bias=f64,relu,nan-guards,nan-c,fence-after=abci,seed=5579"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1297x16x9,zeros,alpha=-0.5,layout=crr,pad=2:5:2,ld-multiple=8,gelu-tanh,nan-guards,nan-c,fence-before=abc,seed=5580"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="900x16x0,full-width,alpha=-0.52083333333333337,beta=0.60416666666666663,f64-scalars,layout=crr,pad=1:5:1,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5581"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="23x98x384,zeros,beta=2,pad=1:5:3,batches=2,gap=8:8:1000,shared=a,nan-guards,nan-c,fence-before=abc,seed=5582"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x15x167,normal,beta=2,layout=rcr,pad=4:4:6,offset=3:1:3,ld-multiple=8,bias=f64,batches=2,gap=16:16:16,nan-guards,nan-c,fence-before=abci,seed=5583"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x128x5,non-finite,alpha=-2,beta=2,layout=rcr,pad=2:6:1,offset=3:1:3,relu,batches=4,interleaved,nan-guards,nan-c,seed=5584"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="13x256x14,zeros,beta=1,layout=rcr,pad=5:5:5,ld-multiple=8,bias=f64,relu,batches=3,gap=1000:64:8,shared=a,nan-guards,nan-c,fence-before=abci,seed=5585"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="15x17x16,non-finite,alpha=0,beta=1,layout=ccr,pad=2:5:6,ld-multiple=8,gelu-tanh,batches=5,gap=16:64:16,shared=b,nan-guards,nan-c,seed=5586"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="92x32x64,full-width,layout=ccr,pad=5:3:3,ld-multiple=8,bias=f64,gelu-tanh,batches=3,gap=16:16:16,nan-guards,nan-c,seed=5587"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="24x53x28,non-finite,alpha=0,beta=1,layout=ccr,nan-guards,nan-c,seed=5588"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="17x64x15,non-finite,alpha=0,beta=1,layout=rcr,bias=f64,nan-guards,nan-c,seed=5589"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="25x16x0,beta=-0.5,layout=ccr,pad=6:4:5,offset=3:3:3,relu,nan-guards,nan-c,fence-after=abc,seed=5590"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x63x497,full-width,layout=ccc,pad=4:2:4,offset=1:1:1,bias=f64,relu,nan-guards,nan-c,seed=5591"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="9x15x1,normal,alpha=-0.70833333333333337,beta=0.60416666666666663,f64-scalars,layout=rcr,pad=6:4:6,offset=3:3:1,gelu-tanh,nan-guards,nan-c,seed=5592"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="140x1910x14,full-width,beta=-2,pad=5:3:3,bias=f64,gelu-tanh,nan-guards,nan-c,fence-after=abci,seed=5593"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="5x256x40,beta=0.5,layout=ccc,pad=4:3:2,ld-multiple=8,batches=9,nan-guards,nan-c,fence-after=abc,seed=5594"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="7x15x4353,beta=0.5,layout=crc,pad=6:6:6,bias=f64,batches=7,gap=8:8:1,nan-guards,nan-c,seed=5595"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x2932x16,alpha=-0.5,beta=1,pad=5:5:3,offset=1:3:1,relu,batches=16,interleaved,nan-guards,nan-c,fence-after=abc,seed=5596"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3x64x8260,alpha=-0.5,layout=ccr,bias=f64,relu,batches=2,shared=i,nan-guards,nan-c,seed=5597"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="11812x0x23,beta=1,layout=crr,pad=3:6:5,gelu-tanh,batches=5,nan-guards,nan-c,fence-after=abc,seed=5598"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x16x5,alpha=-1,bias=f64,gelu-tanh,batches=8,gap=16:1:8,nan-guards,nan-c,fence-after=abci,seed=5599"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="512x128x10,full-width,alpha=-1,beta=1,layout=ccc,nan-guards,nan-c,fence-after=abc,seed=5600"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x20x256,beta=1,pad=5:5:6,offset=1:3:1,ld-multiple=8,bias=f64,nan-guards,nan-c,reused,seed=5601"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x576x16,non-finite,alpha=-0.5,beta=-2,relu,nan-guards,nan-c,seed=5602"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="12x15x14,beta=1,layout=crc,bias=f64,relu,nan-guards,nan-c,reused,seed=5603"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x128x16,full-width,alpha=0,pad=3:5:1,offset=3:3:3,gelu-tanh,nan-guards,nan-c,fence-after=abc,seed=5604"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x44x16,normal,alpha=0.5,beta=1,layout=ccr,pad=5:3:3,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5605"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="256x1x490,non-finite,alpha=-0.5,beta=2,layout=crr,pad=1:6:2,ld-multiple=8,batches=3,shared=b,interleaved,nan-guards,nan-c,seed=5606"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x960x206,full-width,beta=-0.5,pad=1:1:1,ld-multiple=8,bias=f64,batches=7,nan-guards,nan-c,seed=5607"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x16x6,zeros,alpha=2,beta=1,layout=crc,pad=3:3:3,relu,batches=9,gap=64:8:1000,shared=b,nan-guards,nan-c,fence-before=abc,seed=5608"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x128x98,beta=1,pad=1:3:5,bias=f64,relu,batches=17,shared=a,nan-guards,nan-c,seed=5609"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="8x32x448,full-width,alpha=0.73958333333333337,beta=-0.70833333333333337,f64-scalars,layout=crr,pad=3:1:1,offset=1:1:1,ld-multiple=8,gelu-tanh,batches=2,interleaved,nan-guards,nan-c,seed=5610"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="772x9x128,alpha=2,layout=ccr,pad=3:3:5,bias=f64,gelu-tanh,batches=4,gap=1:64:8,shared=i,nan-guards,nan-c,fence-after=abci,seed=5611"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3x4x1088,full-width,beta=1,pad=1:1:5,nan-guards,nan-c,fence-after=abc,seed=5612"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x1024x32,full-width,alpha=-0.51041666666666663,beta=-0.57291666666666663,f64-scalars,bias=f64,nan-guards,nan-c,seed=5613"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="768x15x64,alpha=2,beta=-2,layout=crr,relu,nan-guards,nan-c,fence-after=abc,seed=5614"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="20x15x16,full-width,alpha=0.5,beta=0.5,layout=crc,pad=3:6:3,bias=f64,relu,nan-guards,nan-c,seed=5615"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="20x1280x14,beta=-2,pad=3:3:1,gelu-tanh,nan-guards,nan-c,fence-after=abc,seed=5616"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="13x0x3506,full-width,alpha=-2,beta=-2,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5617"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x32x32,full-width,beta=1,layout=rrc,pad=5:1:5,offset=1:1:1,batches=3,gap=8:8:64,nan-guards,nan-c,fence-after=abc,seed=5618"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2766x7x128,alpha=2,pad=5:4:2,offset=1:1:1,bias=f64,batches=3,gap=8:3:16,shared=b,nan-guards,nan-c,seed=5619"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x255x29,non-finite,layout=crr,pad=4:2:4,relu,batches=2,nan-guards,nan-c,seed=5620"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="7x0x384,alpha=0,beta=2,layout=rcr,pad=5:5:4,ld-multiple=8,bias=f64,relu,batches=4,gap=8:8:8,shared=b,nan-guards,nan-c,reused,seed=5621"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x21x0,normal,alpha=2,beta=-2,layout=crr,pad=3:4:5,gelu-tanh,batches=2,shared=a,nan-guards,nan-c,fence-before=abc,seed=5622"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3x32x16751,non-finite,beta=0.5,layout=crr,pad=2:5:4,bias=f64,gelu-tanh,batches=2,gap=64:1000:3,shared=ai,nan-guards,nan-c,seed=5623"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="5x6x576,full-width,alpha=0.51041666666666663,beta=-0.57291666666666663,f64-scalars,layout=crr,pad=2:1:5,nan-guards,nan-c,seed=5624"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="95x128x1571,beta=1,layout=rcr,bias=f64,nan-guards,nan-c,seed=5625"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="74x64x16,beta=1,layout=ccr,pad=1:3:5,ld-multiple=8,relu,nan-guards,nan-c,fence-after=abc,seed=5626"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x16x28,full-width,alpha=-1,beta=-0.5,layout=ccr,pad=4:5:4,ld-multiple=8,bias=f64,relu,nan-guards,nan-c,fence-after=abci,seed=5627"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="4x493x0,full-width,beta=0.5,pad=4:2:4,offset=3:3:1,ld-multiple=8,gelu-tanh,nan-guards,nan-c,seed=5628"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="23x64x256,zeros,alpha=2,beta=-0.5,layout=rcr,pad=5:1:4,ld-multiple=8,bias=f64,gelu-tanh,nan-guards,nan-c,fence-before=abci,seed=5629"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x16x10,full-width,alpha=0.70833333333333337,beta=0.72916666666666663,f64-scalars,layout=ccr,pad=5:1:5,offset=1:3:1,ld-multiple=8,batches=2,interleaved,nan-guards,nan-c,seed=5630"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x64x128,full-width,alpha=0.67708333333333337,beta=-0.51041666666666663,f64-scalars,layout=ccc,pad=2:5:6,ld-multiple=8,bias=f64,batches=3,gap=3:1000:1,nan-guards,nan-c,seed=5631"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x64x6,alpha=2,pad=1:1:5,offset=3:3:3,relu,batches=7,gap=1:3:64,nan-guards,nan-c,fence-after=abc,seed=5632"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="9x395x1,full-width,alpha=-0.58333333333333337,beta=0.58333333333333337,f64-scalars,layout=rcr,bias=f64,relu,batches=4,nan-guards,nan-c,seed=5633"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x1416x19,full-width,alpha=2,beta=1,layout=crr,pad=1:3:1,ld-multiple=8,gelu-tanh,batches=3,gap=8:1:64,shared=b,nan-guards,nan-c,fence-after=abc,seed=5634"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x128x15,full-width,alpha=0.61458333333333337,beta=0.67708333333333337,f64-scalars,layout=rcr,pad=2:2:5,ld-multiple=8,bias=f64,gelu-tanh,batches=7,interleaved,nan-guards,nan-c,seed=5635"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="18x4973x17,zeros,beta=1,layout=ccc,pad=3:6:5,offset=1:1:3,nan-guards,nan-c,fence-before=abc,seed=5636"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="20x7231x16,beta=-2,layout=ccc,pad=5:5:3,ld-multiple=8,bias=f64,nan-guards,nan-c,reused,seed=5637"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x1094x32,beta=0.5,pad=1:1:5,offset=3:3:1,ld-multiple=8,relu,nan-guards,nan-c,reused,seed=5638"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="7990x0x70,beta=2,layout=rcr,bias=f64,relu,nan-guards,nan-c,reused,seed=5639"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="95x123x9,non-finite,alpha=-0.5,layout=ccr,pad=6:6:4,gelu-tanh,nan-guards,nan-c,seed=5640"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="140x1x13,full-width,alpha=-2,layout=rcr,bias=f64,gelu-tanh,nan-guards,nan-c,fence-after=abci,seed=5641"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x512x17,full-width,alpha=-2,layout=ccc,pad=4:6:4,ld-multiple=8,batches=3,gap=1008:16:16,nan-guards,nan-c,fence-after=abc,seed=5642"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x23x64,layout=crr,pad=3:2:5,ld-multiple=8,bias=f64,batches=2,gap=8:1:16,nan-guards,nan-c,fence-after=abci,seed=5643"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1472x32x1,full-width,alpha=-0.5,pad=2:1:1,ld-multiple=8,relu,batches=2,nan-guards,nan-c,fence-after=abc,seed=5644"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x61x17,non-finite,layout=crr,pad=5:4:2,bias=f64,relu,batches=9,gap=3:1000:1000,nan-guards,nan-c,seed=5645"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x64x4850,zeros,alpha=0.5,beta=1,layout=rcr,pad=5:3:6,gelu-tanh,batches=1,nan-guards,nan-c,fence-before=abc,seed=5646"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="448x1x16,full-width,alpha=-2,beta=0.5,layout=ccr,pad=1:1:6,offset=3:1:3,ld-multiple=8,bias=f64,gelu-tanh,batches=5,gap=16:1008:16,nan-guards,nan-c,fence-after=abci,seed=5647"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="44x256x17,zeros,layout=ccr,pad=5:4:3,offset=3:3:1,nan-guards,nan-c,fence-before=abc,seed=5648"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x18x742,alpha=-2,beta=2,layout=rcr,pad=1:3:2,ld-multiple=8,bias=f64,nan-guards,nan-c,seed=5649"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="9x128x3350,alpha=0,beta=-0.5,layout=rcr,pad=3:1:6,ld-multiple=8,relu,nan-guards,nan-c,seed=5650"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="8x32x768,non-finite,alpha=0,beta=1,layout=rcr,pad=5:5:3,bias=f64,relu,nan-guards,nan-c,seed=5651"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="64x128x128,alpha=2,beta=-1,gelu-tanh,nan-guards,nan-c,fence-after=abc,seed=5652"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="12x128x16,full-width,alpha=0,layout=ccr,pad=3:3:1,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5653"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="15x2x1089,full-width,alpha=-0.63541666666666663,beta=-0.57291666666666663,f64-scalars,layout=ccc,batches=2,shared=a,nan-guards,nan-c,seed=5654"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="29x128x38,full-width,alpha=-2,layout=rcr,pad=3:5:6,offset=3:1:3,bias=f64,batches=3,gap=1:1000:1,shared=a,nan-guards,nan-c,fence-after=abci,seed=5655"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="11x16x768,non-finite,alpha=2,layout=ccr,pad=4:5:2,ld-multiple=8,relu,batches=8,interleaved,nan-guards,nan-c,seed=5656"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x128x128,alpha=-0.5,pad=3:1:1,offset=1:3:1,bias=f64,relu,batches=4,shared=ai,nan-guards,nan-c,fence-after=abci,seed=5657"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="18x320x128,full-width,layout=rcr,pad=1:3:5,ld-multiple=8,gelu-tanh,batches=2,gap=16:1008:16,shared=a,nan-guards,nan-c,fence-after=abc,seed=5658"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x1x41,non-finite,alpha=0,beta=1,layout=crr,pad=1:2:4,bias=f64,gelu-tanh,batches=3,gap=1:8:1,shared=ai,nan-guards,nan-c,seed=5659"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="3x0x64,full-width,alpha=-2,layout=crr,pad=6:2:2,offset=1:3:1,nan-guards,nan-c,seed=5660"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="0x64x16,alpha=0,beta=-2,layout=rcr,pad=1:1:2,ld-multiple=8,bias=f64,nan-guards,nan-c,fence-after=abci,seed=5661"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x475x9,non-finite,layout=rcr,relu,nan-guards,nan-c,seed=5662"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x11x1280,alpha=0.5,layout=crr,bias=f64,relu,nan-guards,nan-c,seed=5663"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="12625x16x12,full-width,alpha=0.66666666666666663,beta=0.58333333333333337,f64-scalars,layout=ccr,pad=2:1:1,gelu-tanh,nan-guards,nan-c,seed=5664"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="192x32x23,full-width,alpha=0.5,bias=f64,gelu-tanh,nan-guards,nan-c,fence-after=abci,seed=5665"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="128x1152x32,zeros,beta=1,layout=crc,batches=4,nan-guards,nan-c,fence-before=abc,seed=5666"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="86x16x320,layout=ccc,pad=3:5:1,offset=3:1:3,bias=f64,batches=3,shared=i,nan-guards,nan-c,seed=5667"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x2556x22,non-finite,pad=1:1:3,relu,batches=3,gap=16:1:16,nan-guards,nan-c,seed=5668"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x5x16,alpha=2,layout=ccc,pad=5:3:1,bias=f64,relu,batches=4,shared=i,interleaved,nan-guards,nan-c,reused,seed=5669"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="576x3x3,full-width,layout=crr,pad=5:4:4,gelu-tanh,batches=3,nan-guards,nan-c,seed=5670"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="1x1x2,zeros,alpha=2,beta=1,layout=rcr,pad=3:3:2,ld-multiple=8,bias=f64,gelu-tanh,batches=16,shared=a,nan-guards,nan-c,fence-before=abci,seed=5671"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="640x12x217,normal,alpha=0.5,beta=-1,layout=ccc,pad=5:2:3,ld-multiple=8,nan-guards,nan-c,seed=5672"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="192x320x63,alpha=-1,layout=rcr,pad=2:2:5,bias=f64,nan-guards,nan-c,seed=5673"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x128x5,full-width,alpha=0.58333333333333337,beta=-0.69791666666666663,f64-scalars,layout=ccc,pad=1:6:1,offset=3:3:3,ld-multiple=8,relu,nan-guards,nan-c,seed=5674"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="32x128x493,alpha=-0.5,pad=6:1:3,offset=1:3:1,bias=f64,relu,nan-guards,nan-c,fence-after=abci,seed=5675"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="16x64x15,alpha=-1,layout=rcr,pad=2:4:1,offset=1:3:1,gelu-tanh,nan-guards,nan-c,seed=5676"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="5x8x8,batches=300,nan-guards,nan-c,seed=5677"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x66560x16,bias=f64,gelu-tanh,batches=1,nan-guards,nan-c,seed=5678"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="4352x16x16,bias=f64,gelu-tanh,batches=1,nan-guards,nan-c,seed=5679"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="512x512x32,bias=f64,gelu-tanh,batches=1,nan-guards,nan-c,seed=5680"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x66560x16,relu,batches=1,nan-guards,nan-c,seed=5681"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="4352x16x16,relu,batches=1,nan-guards,nan-c,seed=5682"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="512x512x32,relu,batches=1,nan-guards,nan-c,seed=5683"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x66560x16,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5684"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="4352x16x16,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5685"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="512x512x32,bias=f64,gelu-tanh,nan-guards,nan-c,seed=5686"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="2x66560x16,relu,nan-guards,nan-c,seed=5687"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="4352x16x16,relu,nan-guards,nan-c,seed=5688"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="512x512x32,relu,nan-guards,nan-c,seed=5689"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="48x64x128,reused,nudged=a,seed=5690"><skipped message="not-reached">not-reached</skipped></testcase>
<testcase classname="cublas f64" name="48x64x128,reused,nudged=b,seed=5691"><skipped message="not-reached">not-reached</skipped></testcase>
</testsuite>
</testsuites>
